"""The users themselves: adding, listing and removing them, and when each is due for `gc`."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from datetime import datetime

import msgspec
from msgspec.structs import replace
from pymongo.errors import DuplicateKeyError

from scrubjay.schemas.admin import User
from scrubjay_store.adapters.mongo import echoes, erasure_log, purges, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import Document, plain
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.erasures import LoggedErasure
from scrubjay_store.domain.space import Space, space_id

PAGE = 100
BY_GC_DUE = ["gc_due", "_id"]


async def add(db: Database, space: Space) -> None:
    await db.spaces.insert_one(plain(space) | {"_id": space.id, "gc_due": clock.now()}, session=db.session)


async def get_or_add(db: Database, tenant: str, user_id: str) -> Space:
    fresh = Space.new(tenant, user_id)
    while (space := await db.space(fresh.id)) is None:
        with suppress(DuplicateKeyError):
            await add(db, replace(fresh, predecessor_erased_at=await echoes.user_erased_at(db, fresh)))
    return space


async def get_or_add_each(db: Database, tenant: str, user_ids: Sequence[str]) -> list[Space]:
    stored = db.spaces.find(where.one_of("_id", (space_id(tenant, user_id) for user_id in user_ids)))
    # `get_or_add` refuses a user who is being restored.
    found = {row["user_id"]: msgspec.convert(row, Space) async for row in stored if not row.get("awaits_erasures")}
    return [found.get(user_id) or await get_or_add(db, tenant, user_id) for user_id in user_ids]


async def set_fields(db: Database, space: Space, **fields: object) -> None:
    await db.spaces.update_one(space.selector | {"_id": space.id}, {"$set": plain(fields)}, session=db.session)


async def remove(db: Database, space: Space, log: Sequence[LoggedErasure] = ()) -> None:
    """The user is gone at once. Their records follow, even if this process stops first."""

    async def disown(within: Database) -> None:
        await within.spaces.delete_one(space.selector, session=within.session)
        await purges.schedule(within, space)
        await erasure_log.add(within, log)

    await db.transact(space.id, disown)
    await purges.purge(db, space.selector)


async def is_erased(db: Database, space: Space) -> bool:
    current = await db.space(space.id)
    return current is None or current.epoch != space.epoch


async def any_exists(db: Database) -> bool:
    return await db.spaces.find_one() is not None


async def revision(db: Database, space: Space) -> int:
    """As the session sees it."""
    found = await db.spaces.find_one(space.selector | {"_id": space.id}, session=db.session)
    return int(found["revision"]) if found else 0


async def each(db: Database, query: Query) -> AsyncIterator[Space]:
    """In pages, since a cursor would time out while the caller works."""
    after = ""
    while page := await db.spaces.find(query | {"_id": {"$gt": after}}, sort=["_id"], limit=PAGE).to_list():
        for document in page:
            yield msgspec.convert(document, Space)
        after = page[-1]["_id"]


def of_tenant(tenant: str, user_ids: Sequence[str] | None = None) -> Query:
    return {"tenant": tenant} | ({} if user_ids is None else {"user_id": {"$in": list(user_ids)}})


async def users(db: Database, query: Query, after: str, limit: int) -> tuple[list[User], int]:
    """A page by `user_id`, and how many there are in all."""
    later = {"$and": [query, {"user_id": {"$gt": after}}]}
    rows = await db.spaces.find(later, sort=["user_id"], limit=limit).to_list()
    return [User.model_validate(row) for row in rows], await db.spaces.count_documents(query)


async def each_due_for_gc(db: Database, now: datetime) -> AsyncIterator[Space]:
    """Through the index, so that the users who are not due cost nothing."""
    due: Query = {"gc_due": {"$lte": now}}
    query = due
    while page := await db.spaces.find(query, sort=BY_GC_DUE, hint=BY_GC_DUE, limit=PAGE).to_list():
        for document in page:
            yield msgspec.convert(document, Space)
        query = due | where.after({field: page[-1][field] for field in BY_GC_DUE})


async def note_retention(db: Database, days: int | None) -> None:
    """Users are scheduled by their oldest message, so a new retention makes every one of them due, once."""
    if (await db.meta.find_one({"_id": "retention"}) or {}).get("days") != days:
        if days:
            await db.spaces.update_many({}, {"$min": {"gc_due": clock.now()}})
        await db.meta.update_one({"_id": "retention"}, {"$set": {"days": days}}, upsert=True)


async def schedule_gc(db: Database, space: Space, due: datetime | None) -> None:
    """Does nothing if the user has changed since `space` was read, for they are due again."""
    update: Document = {"$set": {"gc_due": due}} if due else {"$unset": {"gc_due": 1}}
    await db.spaces.update_one(space.selector | {"revision": space.revision}, update)
