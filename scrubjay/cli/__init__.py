"""The `scrubjay` command. Commands import the client and the stack when they run, so that `--help` is quick."""

import io
import sys

from scrubjay.cli.app import app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Stored text may not fit the locale's encoding.
    app(prog_name="scrubjay")
