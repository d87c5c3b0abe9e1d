"""Makes stored messages pending again."""

from msgspec.structs import replace

from scrubjay.schemas.common import Lane
from scrubjay_store.change import Change
from scrubjay_store.documents import Document
from scrubjay_store.intake.transcript import digested
from scrubjay_store.records import Message, Task


def reword(change: Change, message: Message, text: str, task: Task) -> Message:
    """In a new generation, so that work on the old text commits nothing."""
    message = replace(message, text=text, embedding=None, generation=message.generation + 1)
    message = replace(message, status="pending", error=None, task=task, lane="live", queued_at=change.now)
    change.put(message := digested(change.space, message), "edited")
    return message


async def requeue(change: Change, query: Document, lane: Lane, job: str | None = None) -> int:
    """In a new generation, so that work under way commits nothing. For a job they are read again. Returns how many."""
    fields: Document = {
        "status": "pending",
        "error": None,
        "lane": lane,
        "queued_at": change.now,
        "generation": {"$add": ["$generation", 1]},
    }
    if job:
        unfinished_edit = {"$and": [{"$eq": ["$task", "redo"]}, {"$ne": ["$status", "done"]}]}
        fields |= {"task": {"$cond": [unfinished_edit, "redo", "extract"]}, "jobs": {"$concatArrays": ["$jobs", [job]]}}
    selector = change.space.selector | query
    return (await change.db[Message].update_many(selector, [{"$set": fields}], session=change.session)).matched_count
