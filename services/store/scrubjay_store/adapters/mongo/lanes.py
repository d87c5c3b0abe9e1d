"""Pending messages across all users, and how far the workers have come in each lane."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from scrubjay.schemas.common import Lane
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import decode
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Message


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


async def count_pending(db: Database, lane: Lane) -> int:
    return await db[Message].count_documents(_pending(lane))


async def count_failed(db: Database) -> int:
    return await db[Message].count_documents({"status": "failed"})


async def oldest_seconds(db: Database, lane: Lane) -> float:
    oldest = await db[Message].find_one(_pending(lane), {"queued_at": 1}, sort=["queued_at"])
    return (clock.now() - oldest["queued_at"]).total_seconds() if oldest else 0.0


async def queued_before(db: Database, lane: Lane, cutoff: datetime, limit: int) -> dict[tuple[str, str], list[Message]]:
    """The oldest, by their space's id and epoch."""
    by_space: dict[tuple[str, str], list[Message]] = defaultdict(list)
    async for found in db[Message].find(_pending(lane, cutoff), sort=["queued_at"], limit=limit):
        by_space[found["space"], found["epoch"]].append(decode(Message, found))
    return by_space


async def mark_queued(db: Database, lane: Lane, cutoff: datetime, space_id: str, epoch: str, keys: list[str]) -> None:
    these = {"space": space_id, "_id": {"$in": [epoch + key for key in keys]}}
    await db[Message].update_many(these | _pending(lane, cutoff), {"$set": {"queued_at": clock.now()}})


def _pending(lane: Lane, queued_before: datetime | None = None) -> Query:
    return {"status": "pending", "lane": lane} | ({"queued_at": {"$lt": queued_before}} if queued_before else {})
