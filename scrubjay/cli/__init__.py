"""The `scrubjay` command. Commands import the client and the stack when they run, so that `--help` is quick."""

from scrubjay.cli.app import app


def main() -> None:
    app(prog_name="scrubjay")
