"""Commands that run Scrubjay or say how it is doing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Exit, Option

from scrubjay.cli import output
from scrubjay.cli.options import AnyUser, InProject, Json, connected, read_settings, sees_all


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
