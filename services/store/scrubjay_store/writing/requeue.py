"""Makes stored messages pending again."""

from msgspec.structs import replace

from scrubjay.candidates import ERASED
from scrubjay.schemas.common import Lane
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain.records import TURN_ORDER, Message, Task, digested
from scrubjay_store.domain.space import Space


def make_pending(change: Change, message: Message, task: Task, lane: Lane = "live") -> Message:
    """In a new generation, so that work under way commits nothing."""
    generation = message.generation + 1
    pending = replace(message, status="pending", error=None, task=task, generation=generation, lane=lane)
    if task == "redo":
        pending = replace(pending, inferred_with=None)
    change.put(pending := replace(pending, queued_at=change.now))
    return pending


def reword(change: Change, message: Message, text: str, task: Task) -> Message:
    return make_pending(change, digested(change.space, replace(message, text=text, embedding=None)), task)


async def redo_answer(change: Change, question: Message) -> list[Message]:
    """A short answer is read with the turn before it, so it is read again when that changes or goes."""
    following = where.turn(question.conversation, question.number + 1) | where.BY_USERS
    return [
        make_pending(change, answer, "redo")
        for answer in await change.db.find(Message, change.space, following)
        # With words erased from it, it would no longer give the memories that are left.
        if not answer.unread and answer.voice != question.voice and ERASED not in answer.text
    ]


async def requeue(db: Database, outbox: Outbox, space: Space, query: Query, job: str | None = None) -> int:
    """Sends what a query finds through the bulk lane. For a job it is read again. Returns how many there were."""
    pages = db.pages(Message, space, query, sort=TURN_ORDER)
    return sum([await requeue_page(db, outbox, space, query, keys, extract=bool(job), job=job) async for keys in pages])


async def requeue_page(
    db: Database, outbox: Outbox, space: Space, query: Query, keys: list[str], *, extract: bool, job: str | None = None
) -> int:
    """Only those that the query still finds."""

    def again(change: Change, message: Message) -> Message:
        is_unfinished_edit = message.task == "redo" and message.status != "done"
        task = "extract" if extract and not is_unfinished_edit else message.task
        return make_pending(change, replace(message, jobs=(*message.jobs, job)) if job else message, task, "bulk")

    async def decide(change: Change) -> list[Message]:
        found = await change.db.find(Message, space, query | where.keyed(space, keys))
        return [again(change, message) for message in sorted(found, key=lambda message: message.said_order)]

    pending = await commit(db, space, decide)
    outbox.send(space, pending)
    return len(pending)
