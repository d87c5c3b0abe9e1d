"""The options that several commands share, and the connection that they all make."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from scrubjay.cli.output import UNAVAILABLE, fail

if TYPE_CHECKING:
    from scrubjay.client import Client
    from scrubjay.settings import Settings

User = Annotated[str, Option("--user", "-u", envvar="SCRUBJAY_USER", help="Whose memories.")]
AnyUser = Annotated[str | None, Option("--user", "-u", help="Only this user. By default, all of them.")]
MemoryId = Annotated[str, Argument(metavar="ID", help="The memory's id.")]
Agent = Annotated[str | None, Option("--agent", help="Act as this agent.")]
Run = Annotated[str | None, Option("--run", help="Act within this run.")]
AllScopes = Annotated[bool, Option("--all-scopes", help="Also see what is private to agents and runs.")]
Project = Annotated[str | None, Option("--project", help="The project that it belongs to.")]
InProject = Annotated[str | None, Option("--project", help="Only this project's, and what belongs to none.")]
UnderKey = Annotated[str | None, Option("--key", help="Only memories under this key.")]
Scope = Annotated[Literal["user", "agent", "run"], Option(help="Who may see it.")]
Mode = Annotated[
    Literal["active", "archived", "superseded", "latest", "history"],
    Option(help="One status, or `latest` for all but the superseded, or `history` for all."),
]
AsOf = Annotated[str | None, Option(metavar="TIME", help="What was true then.")]
Tag = Annotated[str | None, Option(help="Only memories with this tag.")]
WithMetadata = Annotated[
    list[str] | None,
    Option(
        "--metadata",
        metavar="KEY=VALUE",
        help="Only what has this metadata. Repeat it for more. `7` is a number, and `'\"7\"'` text.",
    ),
]
Tags = Annotated[list[str] | None, Option("--tag", help="A tag. Repeat it for more.")]
Importance = Annotated[float | None, Option(min=0, max=1, help="From 0 to 1.")]
Limit = Annotated[int, Option("--limit", "-n", min=1, help="The most to show.")]
Wait = Annotated[bool, Option(help="Wait until the work is done.")]
DryRun = Annotated[bool, Option("--dry-run", help="Show what would happen, and change nothing.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def metadata_of(pairs: list[str] | None) -> dict[str, Any] | None:
    metadata = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            fail(f"--metadata takes KEY=VALUE, not {pair}")
        try:
            metadata[key] = json.loads(value)
        except ValueError:
            metadata[key] = value
    return metadata or None


def read_settings(**options: Any) -> "Settings":
    from pydantic import ValidationError

    from scrubjay.client.errors import describe
    from scrubjay.settings import Settings

    try:
        return Settings(**given(**options))
    except ValidationError as error:
        fail(f"A SCRUBJAY_* setting is wrong. {describe(error)}")


@contextmanager
def explained() -> Iterator[None]:
    """Ends the command with one line and an exit code, where a call or a file fails."""
    from scrubjay.client import ScrubjayError, Unavailable

    try:
        yield
    except Unavailable as error:
        fail(error.detail + ("" if error.status else ". Is it running? `scrubjay up` starts it."), UNAVAILABLE)
    except ScrubjayError as error:
        fail(error.detail)
    except BrokenPipeError:  # The reader, such as `head`, has had enough. Typer ends quietly.
        raise
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))


@contextmanager
def connected(agent: str | None = None) -> Iterator["Client"]:
    from scrubjay.client import Client

    read_settings()
    with explained(), Client(agent_id=agent, attempts=3) as client:
        yield client


def sees_all(client: "Client") -> bool:
    """Whether its key may pass `all_scopes`."""
    return client.whoami().agent_id is None
