"""Failed messages across a tenant's users."""

from collections.abc import Sequence

from scrubjay_store.adapters.mongo import spaces, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import Document, decode
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space

FAILED = where.status("failed")
_INDEX = {"status": 1}


async def by_user(db: Database, tenant: str, user_ids: Sequence[str] | None, query: Query) -> list[tuple[Space, int]]:
    """Who has any, and how many. What an erased user left behind doesn't count."""
    pipeline: list[Document] = [
        {"$match": {"tenant": tenant} | FAILED | query},
        {"$group": {"_id": "$epoch", "space": {"$first": "$space"}, "count": {"$sum": 1}}},
    ]
    groups = {group["_id"]: group async for group in await db[Message].aggregate(pipeline, hint=_INDEX)}
    reached = spaces.of_tenant(tenant, user_ids) | where.one_of("space", (group["space"] for group in groups.values()))
    return [(space, groups[space.epoch]["count"]) async for space in spaces.each(db, reached) if space.epoch in groups]


async def find(
    db: Database, users: Sequence[Space], query: Query, sort: list[str], limit: int
) -> list[tuple[Space, Message]]:
    by_epoch = {space.epoch: space for space in users}
    theirs = FAILED | where.one_of("epoch", by_epoch) | query
    found = db[Message].find(theirs, {"embedding": 0}, sort=sort, limit=limit, hint=_INDEX)
    return [(by_epoch[document["epoch"]], decode(Message, document)) async for document in found]
