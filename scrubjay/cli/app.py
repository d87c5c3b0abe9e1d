"""The commands, in the order that `--help` shows them."""

from collections.abc import Callable
from typing import Annotated

import typer

from scrubjay.cli import chat, graph, import_export, jobs, keys, mcp, memories, policy, recall, serving

PANELS: dict[str, list[Callable[..., None]]] = {
    "Run": [serving.up, serving.status, serving.stats, mcp.mcp],
    "Remember and recall": [chat.chat, recall.say, recall.add, recall.search, recall.context],
    "Look and change": [
        memories.list_,
        memories.get,
        memories.edit,
        memories.settle,
        memories.delete,
        graph.graph,
        memories.users,
    ],
    "Privacy": [policy.policy, policy.erase],
    "Move data": [
        import_export.import_,
        import_export.export,
        import_export.backup,
        import_export.erasures,
        import_export.restore,
    ],
    "Maintain": [
        jobs.train,
        jobs.gc,
        jobs.distill,
        jobs.rebuild,
        jobs.reread,
        jobs.jobs,
        jobs.failed,
        jobs.retry,
        memories.nuke,
    ],
}

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode="markdown",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, commands in PANELS.items():
    for command in commands:
        app.command(command.__name__.rstrip("_"), rich_help_panel=panel)(command)
app.add_typer(keys.app, name="keys", rich_help_panel="Maintain")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("scrubjay"))
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Long-term memory for chat assistants.

    Commands go to the stack that `scrubjay up` runs here, or to `SCRUBJAY_URL` with `SCRUBJAY_API_KEY`.
    """
