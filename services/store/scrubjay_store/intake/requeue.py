"""Makes stored messages pending again."""

from functools import partial

from msgspec.structs import replace

from scrubjay.schemas.common import Lane
from scrubjay_store.change import Change, commit
from scrubjay_store.database import Database
from scrubjay_store.documents import Document, keyed
from scrubjay_store.intake.outbox import Outbox
from scrubjay_store.intake.transcript import digested
from scrubjay_store.records import TURN_ORDER, Message, Task
from scrubjay_store.space import Space


def reword(change: Change, message: Message, text: str, task: Task) -> Message:
    message = digested(change.space, replace(message, text=text, embedding=None, task=task))
    change.put(message := _pending(message, "live", change), "edited")
    return message


async def requeue(db: Database, outbox: Outbox, space: Space, query: Document, job: str | None = None) -> int:
    """Sends what a query finds through the bulk lane. For a job it is read again. Returns how many there were."""

    async def decide(keys: list[str], change: Change) -> list[Message]:
        messages = await db.find(Message, space, query | keyed(space, keys), sort=TURN_ORDER)
        pending = [_pending(_for_job(message, job) if job else message, "bulk", change) for message in messages]
        for message in pending:
            change.put(message)
        return pending

    count = 0
    async for keys in db.pages(Message, space, query, sort=TURN_ORDER):
        pending = await commit(db, space, partial(decide, keys))
        outbox.send(space, pending)
        count += len(pending)
    return count


def _pending(message: Message, lane: Lane, change: Change) -> Message:
    """In a new generation, so that work under way commits nothing."""
    generation = message.generation + 1
    return replace(message, status="pending", error=None, generation=generation, lane=lane, queued_at=change.now)


def _for_job(message: Message, job: str) -> Message:
    unfinished_edit = message.task == "redo" and message.status != "done"
    return replace(message, task="redo" if unfinished_edit else "extract", jobs=(*message.jobs, job))
