"""Pending messages across all users, and how far the workers have come in each lane."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass
from datetime import datetime

from scrubjay.schemas.common import Lane
from scrubjay_store.adapters.mongo import leases
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import Document, decode
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space

SENT_AGAIN: Query = {"status": "pending", "first_queued_at": {"$exists": True}}
"""The field is no part of the record, so it goes when the message is next written."""
MAX_WEIGHED = 1_000
_BY_TENANT = {"tenant": 1, "lane": 1}


@dataclass(frozen=True)
class Progress:
    at: datetime
    """When a message was last done."""
    reached: datetime
    """When the newest message that is done was queued."""


async def progress(db: Database, lane: Lane) -> Progress | None:
    found = await db.meta.find_one({"_id": lane})
    return Progress(found["at"], found["reached"]) if found else None


async def note_progress(db: Database, lane: Lane, reached: datetime) -> None:
    await db.meta.update_one({"_id": lane}, {"$max": {"at": clock.now(), "reached": reached}}, upsert=True)


async def count_pending(db: Database, lane: Lane, tenant: str | None = None) -> int:
    if tenant is None:
        return await db[Message].count_documents(_pending(lane))
    return await db[Message].count_documents(_pending(lane) | {"tenant": tenant}, hint=_BY_TENANT)


async def live_units(db: Database, tenant: str, unit_characters: int) -> Counter[str]:
    """By space: one for each pending message, and one for each `unit_characters` that a user wrote."""
    characters = {"$cond": [{"$eq": ["$role", "user"]}, {"$strLenCP": "$text"}, 0]}
    pipeline: list[Document] = [
        {"$match": _pending("live") | {"tenant": tenant}},
        {"$limit": MAX_WEIGHED},
        {"$group": {"_id": "$space", "messages": {"$sum": 1}, "characters": {"$sum": characters}}},
    ]
    rows = await db[Message].aggregate(pipeline, hint=_BY_TENANT)
    return Counter({row["_id"]: row["messages"] + row["characters"] // unit_characters async for row in rows})


async def count(db: Database, query: Query) -> int:
    return await db[Message].count_documents(query)


async def spaces_with(db: Database, query: Query) -> AsyncIterator[Space]:
    """Each user who has such a message, once."""
    after = ""
    while found := await db[Message].find_one(query | {"space": {"$gt": after}}, ["space"], sort=["space"]):
        if space := await db.space(after := found["space"]):
            yield space


async def awaited_by_jobs(db: Database, tenant: str) -> list[str]:
    """The ids of the jobs that have pending messages."""
    pipeline: list[Document] = [
        {"$match": {"tenant": tenant, "status": "pending"}},
        {"$unwind": "$jobs"},
        {"$group": {"_id": "$jobs"}},
    ]
    return [group["_id"] async for group in await db[Message].aggregate(pipeline, hint=_BY_TENANT)]


async def count_failed(db: Database) -> int:
    return await db[Message].count_documents({"status": "failed"})


async def oldest_seconds(db: Database, lane: Lane) -> float:
    """Since the oldest pending message was accepted, however often it has been sent."""
    times = [now := clock.now()]
    for field, query in (("queued_at", _pending(lane)), ("first_queued_at", _pending(lane) | SENT_AGAIN)):
        if oldest := await db[Message].find_one(query, {field: 1}, sort=[field]):
            times.append(oldest[field])
    return (now - min(times)).total_seconds()


async def unclaimed(db: Database, lane: Lane, cutoff: datetime, limit: int) -> dict[tuple[str, str], list[Message]]:
    """The oldest that were queued before `cutoff` and that no store worker holds, by their space's id and epoch."""
    by_space: dict[tuple[str, str], list[Message]] = defaultdict(list)
    query = _pending(lane, cutoff) | {"_id": {"$nin": await leases.held_messages(db)}}
    async for found in db[Message].find(query, sort=["queued_at"], limit=limit, hint=["lane", "queued_at"]):
        by_space[found["space"], found["epoch"]].append(decode(Message, found))
    return by_space


async def mark_queued(
    db: Database, lane: Lane, cutoff: datetime, space_id: str, epoch: str, keys: list[str], *, awaited: bool
) -> None:
    """A message that nobody awaits starts its wait afresh, so that it doesn't pass for a stall."""
    these = {"space": space_id, "_id": {"$in": [epoch + key for key in keys]}}
    first = {"$ifNull": ["$first_queued_at", "$queued_at"]} if awaited else "$$REMOVE"
    times = {"first_queued_at": first, "queued_at": clock.now()}
    await db[Message].update_many(these | _pending(lane, cutoff), [{"$set": times}])


def _pending(lane: Lane, queued_before: datetime | None = None) -> Query:
    return {"status": "pending", "lane": lane} | ({"queued_at": {"$lt": queued_before}} if queued_before else {})
