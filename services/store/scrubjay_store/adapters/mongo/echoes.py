"""The echoes that are awaited after an erasure. MongoDB removes each by itself."""

from collections.abc import Collection, Sequence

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
