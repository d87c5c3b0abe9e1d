"""Runs child processes, restarts those that die, and lets none outlive this process."""

import logging
import os
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from scrubjay import disk

log = logging.getLogger(__name__)

POLL_SECONDS = 0.1
START_SECONDS = 180
STOP_SECONDS = 20
MAX_RESTART_DELAY = 15
MAX_LOG_BYTES = 20 * 2**20


class StackError(Exception):
    """The stack cannot start or go on. The message is one line for the user."""


@dataclass
class Child:
    name: str
    log: Path
    spawn: Callable[[], subprocess.Popen[bytes]]
    process: subprocess.Popen[bytes]
    started_at: float
    quick_deaths: int = 0
    restart_at: float | None = None

    def last_words(self) -> str:
        lines = self.log.read_text(errors="replace").strip().splitlines()
        return lines[-1] if lines else ""


class Supervisor:
    def __init__(self, logs: Path) -> None:
        self.logs = logs
        self.children: dict[str, Child] = {}
        self._fault: StackError | None = None
        self._closing = threading.Event()
        self._lock = threading.Lock()
        self._watcher = threading.Thread(target=self._watch, name="supervisor", daemon=True)
        # Every child joins this shell's process group. However we end, even by SIGKILL, its input closes and it
        # kills the group. The separate group also keeps Ctrl-C from the children, so that they stop in order.
        self._reaper = subprocess.Popen(
            ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"], stdin=subprocess.PIPE, process_group=0
        )

    def start(self, name: str, command: Sequence[str | Path], env: Mapping[str, str], cwd: Path | None = None) -> None:
        path = self.logs / f"{name}.log"

        def spawn() -> subprocess.Popen[bytes]:
            with path.open("ab") as output:
                return subprocess.Popen(
                    command,
                    env=env,
                    cwd=cwd,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    process_group=self._reaper.pid,
                    umask=0o077,
                )

        with self._lock:
            self.children[name] = Child(name, path, spawn, spawn(), time.monotonic())

    def wait_for(self, obstacle: Callable[[], str | None], *, unless_busy: Callable[[], bool] = lambda: False) -> None:
        """Poll until `obstacle` names none. A child that dies now would only die again, so that is a fault."""
        deadline = time.monotonic() + START_SECONDS
        while reason := obstacle():
            for child in self.children.values():
                if child.process.poll() is not None:
                    raise _fault_of(child)
            if time.monotonic() > deadline and unless_busy():
                deadline = time.monotonic() + START_SECONDS
            elif time.monotonic() > deadline:
                raise StackError(f"Not ready after {START_SECONDS} s: {reason}. The logs are in {self.logs}")
            time.sleep(POLL_SECONDS)

    def keep_alive(self) -> None:
        """From now on, restart the children that die."""
        self._watcher.start()

    def wait(self) -> None:
        """Block until a child reports a fault in its configuration, which no restart can mend."""
        self._watcher.join()
        if self._fault:
            raise self._fault

    def stop(self, name: str, sig: signal.Signals = signal.SIGTERM) -> Child:
        """End a child and leave it down until it is given to `resume`."""
        with self._lock:
            child = self.children.pop(name)
        child.process.send_signal(sig)
        try:
            child.process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            child.process.kill()
            child.process.wait()
        return child

    def resume(self, child: Child) -> None:
        with self._lock:
            child.process, child.started_at, child.restart_at = child.spawn(), time.monotonic(), None
            self.children[child.name] = child

    def close(self) -> None:
        """Stop the children, last started first: each may need the earlier ones to finish its work."""
        self._closing.set()
        try:
            for name in reversed(list(self.children)):
                self.stop(name)
        finally:
            self._reaper.communicate()

    def _watch(self) -> None:
        while not self._closing.wait(POLL_SECONDS):
            with self._lock:
                for child in self.children.values():
                    if child.process.poll() == os.EX_CONFIG:
                        self._fault = _fault_of(child)
                        return
                    try:
                        _revive(child)
                        _rotate(child.log)
                    except OSError as error:
                        log.warning("Could not tend %s: %s", child.name, error)


def _revive(child: Child) -> None:
    if child.process.returncode is None:
        return
    now = time.monotonic()
    if child.restart_at is None:
        child.quick_deaths = child.quick_deaths + 1 if now - child.started_at < MAX_RESTART_DELAY else 0
        child.restart_at = now + min(child.quick_deaths, MAX_RESTART_DELAY)
        log.warning("%s %s; starting it again. Its log is %s", child.name, _ending(child), child.log)
    if now >= child.restart_at:
        child.started_at, child.restart_at = now, None
        child.process = child.spawn()


def _rotate(path: Path) -> None:
    if path.exists() and path.stat().st_size > MAX_LOG_BYTES:
        # The child keeps the file open, so it is copied and emptied, not renamed.
        shutil.copyfile(path, f"{path}.1")
        os.truncate(path, 0)


def _ending(child: Child) -> str:
    code = child.process.returncode
    how = f"was ended by {signal.Signals(-code).name}" if code < 0 else f"exited with code {code}"
    return f"{how} on a full disk" if disk.shortage_at(child.log.parent, "the logs") else how


def _fault_of(child: Child) -> StackError:
    if child.process.returncode == os.EX_CONFIG:
        return StackError(child.last_words())
    return StackError(f"{child.name} {_ending(child)} while starting. Its log is {child.log}")
