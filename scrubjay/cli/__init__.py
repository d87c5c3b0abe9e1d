"""The `scrubjay` command. Commands import the client and the stack when they run, so that `--help` is quick."""

import atexit
import gc
import io
import sys

from scrubjay import schemas


def main() -> None:
    _start_quickly()
    from scrubjay.cli.app import app

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Stored text may not fit the locale's encoding.
    try:
        app(prog_name="scrubjay")
    except OSError as error:  # Such as a full disk under standard output.
        sys.exit(str(error))


def _start_quickly() -> None:
    """Most of a command's time goes on imports."""
    # What they create lives to the end, so looking for garbage in it, then or at exit, is wasted.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    schemas.lean = True
    # httpx would load its own command line and HTTP/2, which nothing here uses. It goes on without them.
    for unused in ("httpx._main", "h2"):
        sys.modules[unused] = None  # type: ignore[assignment]
