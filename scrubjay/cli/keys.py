"""`scrubjay keys`."""

from typing import Annotated

import typer
from typer import Argument, Option

from scrubjay.cli import output
from scrubjay.cli.options import Json, connected, given

app = typer.Typer(help="Create, list and delete API keys.", no_args_is_help=True)


@app.command()
def create(
    user: Annotated[str | None, Option("--user", "-u", help="Reach this user alone.")] = None,
    also: Annotated[list[str] | None, Option(help="Another user that it may read. Repeat it for more.")] = None,
    agent: Annotated[str | None, Option(help="Always act as this agent.")] = None,
    tenant: Annotated[str | None, Option(help="Another tenant. Needs the operator's key.")] = None,
    read_only: Annotated[bool, Option("--read-only", help="Refuse every write.")] = False,
    expires: Annotated[str | None, Option(metavar="TIME", help="When it stops working.")] = None,
    json: Json = False,
) -> None:
    """Make a key and print it, this once."""
    options = given(user_id=user, also=also, agent_id=agent, tenant=tenant, expires_at=expires)
    with connected() as client:
        issued = client.create_key(read_only=read_only, **options)
    if json:
        output.show_json(issued)
        return
    output.line(issued.key)
    output.note(f"Its id is {issued.id}. The key can't be shown again.")


@app.command("list")
def list_(json: Json = False) -> None:
    """List the keys and their rights."""
    with connected() as client:
        keys = list(client.keys())
    if json:
        output.show_json(keys)
        return
    rows = [
        {
            "Id": key.id,
            "Tenant": key.tenant,
            "User": key.user_id,
            "Also": key.also,
            "Agent": key.agent_id,
            "Rights": "read" if key.read_only else "read, write",
            "Expires": key.expires_at,
        }
        for key in keys
    ]
    output.table(rows, "No keys have been made.")


@app.command()
def delete(id: Annotated[str, Argument(help="The key's id.")], json: Json = False) -> None:
    """Revoke a key."""
    with connected() as client:
        client.delete_key(id)
    if json:
        output.show_json({"deleted": id})
        return
    output.line(f"Revoked {id}.")
