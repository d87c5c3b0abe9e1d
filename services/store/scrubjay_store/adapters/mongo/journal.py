"""Keeps the journal from growing for ever."""

from datetime import timedelta

from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import JournalEntry
from scrubjay_store.domain.space import Space

LIFE = timedelta(days=90)
REVISIONS_KEPT = 1_000
"""However old they are, so that a quiet user's history stays whole."""


async def trim(db: Database, space: Space) -> None:
    if space.revision > REVISIONS_KEPT:
        old = {"revision": {"$lte": space.revision - REVISIONS_KEPT}, "at": {"$lt": clock.now() - LIFE}}
        await db[JournalEntry].delete_many(space.selector | old)


async def first_revision(db: Database, space: Space) -> int:
    first = await db.parts(JournalEntry, space, {}, "revision", sort=["revision"], limit=1)
    return int(first[0]["revision"]) if first else 0
