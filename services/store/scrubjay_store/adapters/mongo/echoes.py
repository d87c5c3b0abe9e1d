"""The echoes that are awaited after an erasure. MongoDB removes each by itself."""

from collections.abc import Collection, Sequence
from datetime import datetime

import msgspec

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import plain
from scrubjay_store.domain.erasures import AwaitedEcho
from scrubjay_store.domain.space import Space

LIFE_SECONDS = 86_400
"""Far longer than echoes are awaited, since one may wait in a backlog."""
LATEST = 500


async def add(db: Database, space: Space, echoes: Sequence[AwaitedEcho]) -> None:
    """The space notes the time, so that only a user who has just erased something costs a look-up."""
    await db.echoes.insert_many(
        [plain(echo) | space.selector | {"_id": echo.id} for echo in echoes], session=db.session
    )
    noted = {"$max": {"memory_erased_at": echoes[0].erased_at}}
    await db.spaces.update_one(space.selector | {"_id": space.id}, noted, session=db.session)


async def latest(db: Database, space: Space) -> list[AwaitedEcho]:
    found = db.echoes.find(space.selector, sort=[("erased_at", -1)], limit=LATEST, session=db.session)
    return msgspec.convert(await found.to_list(), list[AwaitedEcho])


async def delete(db: Database, ids: Collection[str]) -> None:
    await db.echoes.delete_many(where.one_of("_id", ids), session=db.session)


async def await_for_user(db: Database, space: Space, seals: Collection[str], erased_at: datetime) -> None:
    """They are kept by the space's id alone, since the echo arrives for a user who is added anew."""
    update = {"$set": {"erased_at": erased_at}, "$addToSet": {"seals": {"$each": list(seals)}}}
    await db.echoes.update_one({"_id": space.id}, update, upsert=True)


async def user_erased_at(db: Database, space: Space) -> datetime | None:
    found = await db.echoes.find_one({"_id": space.id}, ["erased_at"])
    return found["erased_at"] if found else None


async def awaited_for_user(db: Database, space: Space, among: Collection[str]) -> set[str]:
    wanted = {"seals": {"$setIntersection": ["$seals", list(among)]}}
    found = await db.echoes.find_one({"_id": space.id}, wanted, session=db.session)
    return set(found["seals"] if found else ())


async def stop_awaiting_for_user(db: Database, space: Space, seals: Collection[str]) -> None:
    await db.echoes.update_one({"_id": space.id}, {"$pullAll": {"seals": list(seals)}}, session=db.session)
