"""The log of erasures and revocations, and the users to whom it has yet to be applied."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime

import msgspec
from pymongo import UpdateOne

from scrubjay_store.adapters.mongo.database import PAGE, Database
from scrubjay_store.adapters.mongo.documents import plain
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.erasures import LoggedErasure, subject_of, subject_of_tenant
from scrubjay_store.domain.space import Space

AWAITS_ERASURES: Query = {"awaits_erasures": True}


async def add(db: Database, entries: Sequence[LoggedErasure]) -> None:
    """Those that are there already stay as they are."""
    for start in range(0, len(entries), PAGE):
        page = entries[start : start + PAGE]
        writes = [UpdateOne({"_id": entry.id}, {"$setOnInsert": plain(entry)}, upsert=True) for entry in page]
        await db.erasures.bulk_write(writes, session=db.session)


async def each(db: Database, since: datetime | None = None) -> AsyncIterator[LoggedErasure]:
    async for found in db.erasures.find({"at": {"$gte": since}} if since else {}, sort=["at"]):
        yield msgspec.convert(found, LoggedErasure)


async def about(db: Database, space: Space) -> list[LoggedErasure]:
    return [entry for entry in await with_subject(db, subject_of(space)) if entry.applies_to(space)]


async def with_subject(db: Database, subject: str) -> list[LoggedErasure]:
    """Oldest first."""
    return msgspec.convert(await db.erasures.find({"subject": subject}, sort=["at"]).to_list(), list[LoggedErasure])


async def tenants_with_policies(db: Database) -> list[str]:
    prefix = subject_of_tenant("")
    subjects = await db.erasures.distinct("subject", {"subject": {"$regex": f"^{prefix}"}})
    return [subject.removeprefix(prefix) for subject in subjects]


async def is_revoked(db: Database, key_id: str) -> bool:
    return await db.erasures.find_one({"subject": key_id, "kind": "key"}) is not None


async def note_applied(db: Database, space: Space) -> None:
    await db.spaces.update_one(space.selector | {"_id": space.id}, {"$set": {"awaits_erasures": False}})
