"""Stores a user's index once their writes pause, and tells the gateways that it is a good time to load them."""

import asyncio
import time

from cachetools import LRUCache

from scrubjay_store.adapters.mongo import stored_indexes, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space
from scrubjay_store.index import loading

INTERVAL_SECONDS, PAUSE_SECONDS = 0.25, 0.5
# An index is written whole, so the larger it is, the more messages it may lack: so many, or that share of them all.
LAG, LAG_SHARE = 32, 1 / 64
IMPORT_LAG, IMPORT_LAG_SHARE = 1_000, 1 / 8


async def store_index(db: Database, space: Space, model: str) -> None:
    """It starts from what MongoDB holds after the claim, never from a cache, which may have traces of erased words."""
    if claimed := await stored_indexes.claim(db, space):
        cached = await loading.restore(db, claimed, model) or await loading.build(db, claimed, model)
        data = await asyncio.to_thread(cached.dump)
        await stored_indexes.write(db, claimed, loading.described(cached, model), data)


class IndexKeeper:
    def __init__(self, db: Database, model: str, outbox: Outbox) -> None:
        self._db, self._model, self._outbox = db, model, outbox
        self._due: dict[str, float] = {}
        self._unstored: LRUCache[str, int] = LRUCache(100_000)
        """How many messages this worker has finished for each user since it stored their index."""

    def note_written(self, space: str, messages: int) -> None:
        before = self._unstored.get(space, 0)
        self._unstored[space] = before + messages
        if (before + messages) // IMPORT_LAG > before // IMPORT_LAG:
            self._due[space] = 0
        elif self._due.get(space) != 0:
            self._due[space] = time.monotonic() + PAUSE_SECONDS

    async def run(self, *, stopping: bool = False) -> None:
        """A worker that is `stopping` waits for no pause, since nobody else knows what it has written."""
        for space in [space for space, due in self._due.items() if stopping or due <= time.monotonic()]:
            del self._due[space]
            if found := await self._db.space(space):
                await self._keep(found)

    async def _keep(self, space: Space) -> None:
        stored = loading.usable_index(space, self._model)
        # The revisions count other workers' commits too.
        lag = max(self._unstored.get(space.id, 0), space.revision - (stored.revision if stored else 0))
        importing = await self._db.count(Message, space, where.status("pending")) > 0
        least, share = (IMPORT_LAG, IMPORT_LAG_SHARE) if importing else (LAG, LAG_SHARE)
        # With none stored, a pause is reason enough, however large the user is.
        if lag >= least and (not (stored or importing) or lag >= share * await self._done(space)):
            self._unstored.pop(space.id, None)
            await store_index(self._db, space, self._model)
        if not importing:
            self._outbox.announce(space, settled=True)

    async def _done(self, space: Space) -> int:
        return await self._db.count(Message, space, where.status("done"))
