"""Claims on work that lapse by themselves, so that store workers neither repeat nor wait for each other."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from pymongo.errors import DuplicateKeyError, PyMongoError

from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.space import new_key


@dataclass(frozen=True)
class Slowest:
    seconds: float
    waiting_for: str


async def take(db: Database, name: str, life: timedelta, holder: str = "") -> bool:
    """False if a lease of this name was taken less than `life` ago."""
    now = clock.now()
    try:
        lapsed = {"_id": name, "taken_at": {"$lte": now - life}}
        taken = {"taken_at": now, "until": now + life, "holder": holder}
        await db.leases.update_one(lapsed, {"$set": taken}, upsert=True)
    except DuplicateKeyError:
        return False
    return True


@asynccontextmanager
async def holding(db: Database, name: str, life: timedelta) -> AsyncIterator[bool]:
    """Whether it was taken. If so it is kept until the block ends, or for `life` after this process dies."""
    if not await take(db, name, life, holder := new_key()):
        yield False
        return
    own = {"_id": name, "holder": holder}

    async def renew() -> None:
        while True:
            await asyncio.sleep(life.total_seconds() / 4)
            with suppress(PyMongoError):
                await db.leases.update_one(own, {"$set": {"taken_at": clock.now(), "until": clock.now() + life}})

    renewing = asyncio.create_task(renew())
    try:
        yield True
    finally:
        renewing.cancel()
        with suppress(PyMongoError):
            await db.leases.delete_one(own)


async def hold(
    db: Database, worker: str, messages: Iterable[tuple[str, str]], slowest: Slowest, life: timedelta
) -> None:
    """Says which messages a worker has in hand, by epoch and key, and how its slowest batch is doing."""
    lease = {"messages": [epoch + key for epoch, key in messages], "until": clock.now() + life}
    await db.leases.replace_one({"_id": worker}, lease | {"seconds": slowest.seconds, "for": slowest.waiting_for}, True)


async def held_messages(db: Database) -> list[str]:
    """Their `_id`s."""
    return await db.leases.distinct("messages", {"seconds": {"$gte": 0}, "until": {"$gt": clock.now()}})


async def slowest_batch(db: Database) -> Slowest:
    lasting = {"seconds": {"$gte": 0}, "until": {"$gt": clock.now()}}
    found = await db.leases.find_one(lasting, {"messages": 0}, sort=[("seconds", -1)])
    return Slowest(found["seconds"], found["for"]) if found else Slowest(0, "")
