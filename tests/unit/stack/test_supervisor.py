import os
import signal
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from scrubjay.stack import supervisor as module
from scrubjay.stack.supervisor import StackError, Supervisor
from tests.stacks import eventually, survivors


@pytest.fixture
def supervisor(tmp_path):
    with closing(Supervisor(tmp_path)) as started:
        yield started


def shell(supervisor, name, script):
    supervisor.start(name, ["sh", "-c", script], os.environ, supervisor.logs)
    return supervisor.children[name]


def test_a_child_that_dies_is_started_again(supervisor):
    child = shell(supervisor, "worker", "echo started; exec sleep 600")
    supervisor.keep_alive()
    eventually(child.last_words)
    child.process.kill()
    eventually(lambda: child.log.read_text() == "started\nstarted\n")


def test_a_fault_in_the_configuration_stops_the_stack_with_its_message(supervisor):
    shell(supervisor, "worker", "echo noise; echo 'Set SCRUBJAY_REBUILD.' >&2; exit 78")
    supervisor.keep_alive()
    with pytest.raises(StackError, match=r"^Set SCRUBJAY_REBUILD\.$"):
        supervisor.wait()


def test_a_death_during_start_up_names_the_child_and_its_log(supervisor):
    shell(supervisor, "worker", "exit 3")
    with pytest.raises(StackError, match=r"worker exited with code 3 .*worker\.log"):
        supervisor.wait_for(lambda: "not yet")


def test_children_stop_last_first(tmp_path):
    with closing(Supervisor(tmp_path)) as supervisor:
        for name in ("server", "service"):
            script = f"trap 'echo {name} >> order; exit' TERM; sleep 600 & echo ready; wait"
            eventually(shell(supervisor, name, script).last_words)
    assert (tmp_path / "order").read_text().split() == ["service", "server"]


def test_a_child_that_ignores_sigterm_is_killed(supervisor, monkeypatch):
    monkeypatch.setattr(module, "STOP_SECONDS", 0.1)
    eventually(shell(supervisor, "worker", "trap '' TERM; echo ready; exec sleep 600").last_words)
    assert supervisor.stop("worker").process.returncode == -signal.SIGKILL


def test_a_long_log_is_rotated(supervisor, monkeypatch):
    monkeypatch.setattr(module, "MAX_LOG_BYTES", 5)
    child = shell(supervisor, "worker", "echo a long line; exec sleep 600")
    eventually(child.last_words)
    supervisor.keep_alive()
    eventually(lambda: not child.log.read_text())
    assert (supervisor.logs / "worker.log.1").read_text() == "a long line\n"


def test_nothing_outlives_a_supervisor_that_is_killed(tmp_path):
    program = """
import os, pathlib, time
from scrubjay.stack.supervisor import Supervisor
supervisor = Supervisor(pathlib.Path())
supervisor.start("parent", ["sh", "-c", "trap '' TERM HUP; sleep 600 & echo forked; wait"], os.environ)
supervisor.wait_for(lambda: None if supervisor.children["parent"].last_words() else "no grandchild")
print("ready", flush=True)
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert len(family) == 3
    eventually(lambda: not survivors(family))
