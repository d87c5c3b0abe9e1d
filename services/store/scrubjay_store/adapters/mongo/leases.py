"""Claims on work that lapse by themselves, so that store workers neither repeat nor wait for each other."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from pymongo.errors import DuplicateKeyError

from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock


@dataclass(frozen=True)
class Slowest:
    seconds: float
    waiting_for: str


async def take(db: Database, name: str, life: timedelta) -> bool:
    """False if a lease of this name was taken less than `life` ago."""
    now = clock.now()
    try:
        lapsed = {"_id": name, "taken_at": {"$lte": now - life}}
        await db.leases.update_one(lapsed, {"$set": {"taken_at": now, "until": now + life}}, upsert=True)
    except DuplicateKeyError:
        return False
    return True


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
