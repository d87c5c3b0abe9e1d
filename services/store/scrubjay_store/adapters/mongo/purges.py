"""Removes the records of an epoch that is no longer, or not yet, a user's."""

from datetime import timedelta

from scrubjay_store.adapters.mongo.database import COLLECTIONS, Database
from scrubjay_store.adapters.mongo.documents import Document
from scrubjay_store.domain import clock
from scrubjay_store.domain.space import Space

# A request that read the old epoch may still write to it, for as long as a transaction can last.
STRAGGLERS = timedelta(minutes=3)


async def schedule(db: Database, space: Space, delay: timedelta = STRAGGLERS) -> None:
    due = {"$set": space.selector | {"due": clock.now() + delay}}
    await db.purges.update_one({"_id": space.epoch}, due, upsert=True, session=db.session)


async def cancel(db: Database, space: Space) -> None:
    await db.purges.delete_one({"_id": space.epoch}, session=db.session)


async def purge(db: Database, selector: Document) -> None:
    for collection in (db.indexes, *(db[kind] for kind in COLLECTIONS), db.jobs, db.echoes):
        await collection.delete_many(selector)


async def purge_due(db: Database) -> None:
    for due in await db.purges.find({"due": {"$lte": clock.now()}}, limit=1_000).to_list():
        await purge(db, {"space": due["space"], "epoch": due["epoch"]})
        await db.purges.delete_one({"_id": due["_id"]})
