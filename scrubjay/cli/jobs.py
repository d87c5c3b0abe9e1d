"""Commands that start, follow and list work in the background."""

import time
from itertools import islice
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from scrubjay.cli import output
from scrubjay.cli.options import Agent, AnyUser, DryRun, Json, Limit, User, Wait, connected, sees_all

if TYPE_CHECKING:
    from scrubjay.client import Client
    from scrubjay.schemas.admin import Job

POLL_SECONDS = 0.3


def train(
    user: User,
    conversations: Annotated[str, Option(metavar="N", help="How many of the latest, or `all`.")] = "5",
    agent: Agent = None,
    wait: Wait = True,
    json: Json = False,
) -> None:
    """Run a user's latest conversations through extraction again."""
    with connected(agent) as client:
        _follow(client, client.train(user, conversations=conversations), wait, json)


def gc(user: AnyUser = None, dry_run: DryRun = False, wait: Wait = True, json: Json = False) -> None:
    """Archive what has expired, apply message retention and merge duplicate entities."""
    with connected() as client:
        _follow(client, client.gc(user, dry_run=dry_run), wait, json)


def distill(
    user: AnyUser = None,
    run: Annotated[str | None, Option(help="Only this run. By default, all of them.")] = None,
    dry_run: DryRun = False,
    wait: Wait = True,
    json: Json = False,
) -> None:
    """Keep a run's lasting facts as the user's."""
    with connected() as client:
        _follow(client, client.distill(user, run_id=run, dry_run=dry_run), wait, json)


def rebuild(user: AnyUser = None, dry_run: DryRun = False, wait: Wait = True, json: Json = False) -> None:
    """Embed everything again."""
    with connected() as client:
        _follow(client, client.rebuild(user, dry_run=dry_run), wait, json)


def reread(user: AnyUser = None, dry_run: DryRun = False, wait: Wait = True, json: Json = False) -> None:
    """Read again what an older version read. It also starts by itself after an upgrade."""
    with connected() as client:
        _follow(client, client.reread(user, dry_run=dry_run), wait, json)


def jobs(
    user: AnyUser = None,
    running: Annotated[bool, Option("--running", help="Only those that are under way.")] = False,
    limit: Limit = 20,
    json: Json = False,
) -> None:
    """List the week's jobs, latest first."""
    with connected() as client:
        found = list(islice(client.jobs(user, running=running, limit=min(limit, 100)), limit))
    if json:
        output.show_json(found)
        return
    rows = [
        {"Job": job.kind, "User": job.user_id, "Status": job.status, "Started": job.created_at, "Id": job.id}
        for job in found
    ]
    output.table(rows, "No jobs.")


def failed(user: AnyUser = None, limit: Limit = 100, json: Json = False) -> None:
    """List the messages that failed, with the reason for each."""
    with connected() as client:
        messages = client.messages(user, status="failed", all_scopes=sees_all(client), limit=min(limit, 1000))
        found = list(islice(messages, limit))
    if json:
        output.show_json(found)
        return
    rows = [{"User": m.user_id, "Conversation": m.conversation_id, "Id": m.id, "Error": m.error} for m in found]
    output.table(rows, "No message has failed.")


def retry(user: AnyUser = None, json: Json = False) -> None:
    """Queue the messages that failed again."""
    with connected() as client:
        reply = client.retry_failed(user, all_scopes=sees_all(client))
    if json:
        output.show_json(reply)
        return
    output.line(f"Queued {output.counted(reply.retried, 'message')}.")


def pause(client: "Client") -> None:
    """Between two looks at work in the background. Ends the command if nothing is there to do the work."""
    time.sleep(POLL_SECONDS)
    readiness = client.ready()
    if not readiness.ready:
        faults = "; ".join(f"{part}: {state}" for part, state in readiness.checks.items() if state != "ok")
        output.fail(f"The work is queued, and goes on when Scrubjay is whole again ({faults}).", output.UNAVAILABLE)


def _follow(client: "Client", job: "Job", wait: bool, json: bool) -> None:
    with output.progress() as progress:
        bar = progress.add_task(job.kind, total=None)
        while wait and job.status == "running":
            pause(client)
            job = client.job(job.id)
            progress.update(bar, completed=job.processed, total=job.messages or None)
    if json:
        output.show_json(job)
    else:
        _show(job)
    if job.status == "failed":
        raise Exit(output.FAILED)


def _show(job: "Job") -> None:
    output.details(
        {
            "Job": f"{job.kind} {job.id}",
            "Status": job.status + ", a dry run" * job.dry_run,
            "Conversations": job.conversations or None,
            "Messages": f"{job.processed:,} of {job.messages:,}" if job.messages else None,
            "Outcomes": output.tally(job.outcomes),
            "Error": job.error,
        }
    )
    if job.dry_run and job.changes:
        output.line("")
        output.table([{"Action": c["action"], "User": c["user_id"], "Id": c["id"]} for c in job.changes], "")
