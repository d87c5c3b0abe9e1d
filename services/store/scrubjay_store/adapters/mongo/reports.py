"""Counts and lists that MongoDB works out itself."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import COLLECTIONS, Database
from scrubjay_store.adapters.mongo.documents import Document
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.records import JournalEntry, Memory, Message, Record, Tombstone
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer

_LABELS = {"tags": "$content.tags", "projects": "$origin.project", "keys": "$content.key"}
_EVENT_FIELDS = ("key", "action", "project", "kind", "conversation_id")


class MemoryEvent(NamedTuple):
    revision: int
    place: int
    at: datetime
    key: str
    action: str
    project: str | None
    kind: str
    conversation_id: str | None


async def count_each(
    db: Database, tenant: str, space: Space | None, parts: Mapping[str, tuple[type[Record], Query]]
) -> Counter[str]:
    """In order, and in one round trip. Counting each part is ten times as fast as grouping them all."""
    owner = {"tenant": tenant} | (space.selector if space else {})
    counts: list[Document] = [
        {"coll": COLLECTIONS[kind], "pipeline": [{"$match": owner | query}, {"$count": name}]}
        for name, (kind, query) in parts.items()
    ]
    first, *others = counts
    found = await db.db[first["coll"]].aggregate([*first["pipeline"], *({"$unionWith": other} for other in others)])
    return Counter({name: count async for row in found for name, count in row.items()})


async def most_used(db: Database, space: Space, query: Query, limit: int) -> dict[str, dict[str, int]]:
    """The tags, projects and keys of memories, each with its count."""
    facets = {name: [{"$unwind": field}, {"$sortByCount": field}, {"$limit": limit}] for name, field in _LABELS.items()}
    rows = await db[Memory].aggregate([{"$match": space.selector | query}, {"$facet": facets}])
    return {name: {row["_id"]: row["count"] for row in used} for name, used in (await rows.next()).items()}


async def turn_counts(db: Database, kind: type[Message | Tombstone], space: Space, query: Query) -> Counter[str]:
    """By conversation."""
    pipeline: list[Document] = [
        {"$match": space.selector | query},
        {"$group": {"_id": "$conversation", "count": {"$sum": 1}}},
    ]
    return Counter({group["_id"]: group["count"] async for group in await db[kind].aggregate(pipeline)})


async def memory_events(
    db: Database, space: Space, viewer: Viewer, after: tuple[int, int], limit: int
) -> tuple[list[MemoryEvent], int]:
    """A page of memories' events and users' requests, after a revision and a place in it, and how many there are."""

    def since(revision: int) -> list[Document]:
        return [
            {"$match": space.selector | {"revision": {"$gte": revision}}},
            {"$sort": {"revision": 1}},
            {"$unwind": {"path": "$events", "includeArrayIndex": "place"}},
            {"$match": where.one_of("events.kind", ["memory", "request"]) | where.seen_by(viewer, "events.audience")},
            {"$match": where.in_project(viewer.project, "events.project")},
        ]

    later = {"$match": where.after({"revision": after[0], "place": after[1]})}
    rows = await db[JournalEntry].aggregate([*since(after[0]), later, {"$limit": limit}])
    events = [
        MemoryEvent(int(row["revision"]), int(row["place"]), row["at"], *map(row["events"].get, _EVENT_FIELDS))
        async for row in rows
    ]
    counted = await db[JournalEntry].aggregate([*since(0), {"$count": "total"}])
    return events, sum([group["total"] async for group in counted])
