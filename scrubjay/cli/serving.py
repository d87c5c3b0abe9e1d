"""Commands that run Scrubjay or say how it is doing."""

import os
import shutil
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from typer import Exit, Option

from scrubjay.cli import output
from scrubjay.cli.options import Agent, AnyUser, InProject, Json, connected, explained, given, read_settings, sees_all


@contextmanager
def local_stack() -> Iterator[None]:
    """Ends the command with one line if `scrubjay.stack` can't be imported or can't run."""
    try:
        from scrubjay.stack import StackError
    except ModuleNotFoundError as error:
        output.fail(f"{error.name} is missing. Install the server from Scrubjay's checkout: pip install '.[server]'")
    try:
        yield
    except StackError as error:
        output.fail(str(error))


def up(
    port: Annotated[int | None, Option(help="In place of `SCRUBJAY_PORT`.")] = None,
    host: Annotated[str | None, Option(help="In place of `SCRUBJAY_HOST`.")] = None,
    rebuild: Annotated[bool, Option("--rebuild", help="Embed everything again, after a change of model.")] = False,
) -> None:
    """Run MongoDB, RabbitMQ and the services until Ctrl-C."""
    settings = read_settings(port=port, host=host, rebuild=rebuild or None)
    with local_stack():
        from scrubjay import stack

        stack.up(settings)


def status(json: Json = False) -> None:
    """Say whether each part is up, and whether the key works."""
    with connected() as client:
        readiness = client.ready()
        if json:
            output.show_json({"url": client.url} | readiness.model_dump())
        else:
            state = {"Scrubjay": f"{'ready' if readiness.ready else 'not ready'} at {client.url}"}
            left = {"Reading again": f"{readiness.rereading:,} messages to go" if readiness.rereading else None}
            if reader := readiness.reader:
                spent = f"{reader.waiting:,} to go, {reader.calls_today:,} of {reader.daily_calls:,} calls today"
                left["Language model"] = f"{spent}. {reader.problem}" if reader.problem else spent
            output.details(state | readiness.checks | left)
        if not readiness.ready:
            raise Exit(output.UNAVAILABLE)
        client.whoami()


def stats(user: AnyUser = None, project: InProject = None, json: Json = False) -> None:
    """Count messages and memories."""
    with connected() as client:
        counts = client.stats(user, project=project, all_scopes=sees_all(client))
    if json:
        output.show_json(counts)
        return
    output.details({name.title(): output.tally(group) for name, group in counts.model_dump().items()})


def mcp(
    user: Annotated[
        str | None, Option("--user", "-u", envvar="SCRUBJAY_USER", help="Whose memories. By default, each call says.")
    ] = None,
    agent: Agent = None,
    project: Annotated[
        str | None, Option(help="The project that the tools work in. By default, each call says.")
    ] = None,
    config: Annotated[bool, Option("--config", help="Print the entry for Claude Desktop or Cursor.")] = False,
) -> None:
    """Serve the Model Context Protocol on standard input and output."""
    if config:
        output.show_json(mcp_config(user, agent, project))
        return
    from scrubjay.mcp_server import serve_stdio

    read_settings()
    with explained():
        serve_stdio(user, agent, project)


def mcp_config(user_id: str | None, agent_id: str | None, project: str | None = None) -> dict[str, Any]:
    """The entry for Claude Desktop and Cursor, which start the server without this shell's PATH or settings."""
    command = shutil.which("scrubjay", path=sysconfig.get_path("scripts")) or shutil.which("scrubjay") or "scrubjay"
    options = [
        f"--{name}={value}" for name, value in given(user=user_id, agent=agent_id, project=project).items() if value
    ]
    names = ("SCRUBJAY_URL", "SCRUBJAY_API_KEY", "SCRUBJAY_HOST", "SCRUBJAY_PORT")
    env = {name: os.environ[name] for name in names if os.environ.get(name)}
    env["SCRUBJAY_HOME"] = str(read_settings().home.absolute())
    return {"mcpServers": {"scrubjay": {"command": command, "args": ["mcp", *options], "env": env}}}
