"""`scrubjay mcp`."""

import os
import shutil
import sysconfig
from pathlib import Path
from typing import Annotated, Any

from typer import BadParameter, Option

from scrubjay.cli import output
from scrubjay.cli.options import Agent, explained, given, read_settings


def mcp(
    user: Annotated[
        str | None, Option("--user", "-u", envvar="SCRUBJAY_USER", help="Whose memories. By default, each call says.")
    ] = None,
    agent: Agent = None,
    project: Annotated[
        str | None, Option(help="The one project to work in. By default, the working folder's repository.")
    ] = None,
    no_project: Annotated[bool, Option("--no-project", help="Work in no project, unless a call names one.")] = False,
    run: Annotated[str | None, Option(help="The run, for `scope: run`. By default, a new one at each start.")] = None,
    config: Annotated[bool, Option("--config", help="Print the entry for Claude Desktop or Cursor.")] = False,
) -> None:
    """Serve the Model Context Protocol on standard input and output."""
    if project and no_project:
        raise BadParameter("give either --project or --no-project")
    if config:
        output.show_json(mcp_config(user, agent, project, run, no_project=no_project))
        return
    from uuid import uuid4

    from scrubjay.mcp_server import Configuration, serve_stdio
    from scrubjay.mcp_server.repository import project_at

    read_settings()
    with explained():
        repository = None if project or no_project else project_at(Path.cwd())
        serve_stdio(Configuration(user, agent, run or uuid4().hex, project, repository))


def mcp_config(
    user_id: str | None,
    agent_id: str | None,
    project: str | None = None,
    run: str | None = None,
    *,
    no_project: bool = False,
) -> dict[str, Any]:
    """The entry for Claude Desktop and Cursor, which start the server without this shell's PATH or settings."""
    command = shutil.which("scrubjay", path=sysconfig.get_path("scripts")) or shutil.which("scrubjay") or "scrubjay"
    values = given(user=user_id, agent=agent_id, project=project, run=run)
    options = [f"--{name}={value}" for name, value in values.items() if value] + ["--no-project"] * no_project
    names = ("SCRUBJAY_URL", "SCRUBJAY_API_KEY", "SCRUBJAY_HOST", "SCRUBJAY_PORT")
    env = {name: os.environ[name] for name in names if os.environ.get(name)}
    env["SCRUBJAY_HOME"] = str(read_settings().home.absolute())
    return {"mcpServers": {"scrubjay": {"command": command, "args": ["mcp", *options], "env": env}}}
