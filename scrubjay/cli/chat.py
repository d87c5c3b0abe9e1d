"""`scrubjay chat`."""

from typing import Annotated

from typer import Option

from scrubjay.cli.options import Project, connected


def chat(
    user: Annotated[
        str | None,
        Option(
            "--user", "-u", envvar="SCRUBJAY_USER", help="Whose memories. By default, the key's user or your login."
        ),
    ] = None,
    model: Annotated[
        str | None, Option("--model", "-m", help="The model's name. By default, you choose among the server's.")
    ] = None,
    system: Annotated[str | None, Option(help="A system prompt.")] = None,
    project: Project = None,
) -> None:
    """Chat with a model that remembers you, through the chat proxy. Start Scrubjay with `SCRUBJAY_PROXY_URL` first."""
    from scrubjay.cli.chat_session import run

    with connected() as client:
        run(client, user, model, system, project)
