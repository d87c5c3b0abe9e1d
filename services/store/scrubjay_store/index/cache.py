"""Recently used users, held in memory and caught up from the journal before every read."""

import asyncio

from cachetools import LRUCache

from scrubjay_store.adapters.background import Background
from scrubjay_store.adapters.locks import Locks
from scrubjay_store.adapters.mongo import stored_indexes
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.space import Space, StoredIndex, space_id, split
from scrubjay_store.index import loading
from scrubjay_store.index.cached_user import CachedUser

WORTH_STORING = 64
"""With fewer records, a user's index is as quickly built as read."""


class UserCache:
    def __init__(self, db: Database, model: str, max_bytes: int, background: Background | None = None) -> None:
        """With a `background`, an index that had to be built is stored for the next reader."""
        self._db, self._model, self._background = db, model, background
        # A user larger than the whole cache takes all of it, rather than being loaded for every read.
        self._cache: LRUCache[str, CachedUser] = LRUCache(max_bytes, lambda cached: min(cached.nbytes, max_bytes))
        # Those who were written to and not yet read get only spare room, so an import evicts no reader.
        self._warmed: LRUCache[str, CachedUser] = LRUCache(max_bytes // 4, lambda cached: cached.nbytes)
        self._locks, self._warming = Locks(), asyncio.Lock()
        loading.version(model)  # It reads files, which the first search shouldn't wait for.

    async def of(self, access: Access, user_id: str) -> CachedUser:
        """Empty for an unknown user."""
        access.to_read(user_id)
        cached = await self._current(space_id(access.tenant, user_id))
        return cached or CachedUser(Space.new(access.tenant, user_id), self._model)

    async def holding(self, access: Access, public_id: str) -> CachedUser:
        return await self._at(access.to_look_up(await self._db.space(split(public_id)[0])))

    async def refresh(self, space: str) -> None:
        """Catches up a user who is held anyway, so that their next search needn't."""
        if space in self._cache and space not in self._locks:
            await self._current(space)

    async def warm(self, space: str) -> None:
        """Loads a user who is likely to be read soon, if there is room."""
        if space in self._cache:
            return
        async with self._warming, self._locks[space]:
            warmed = self._warmed.pop(space, None)
            if space in self._cache or (found := await self._db.space(space)) is None:
                return
            room = min(self._warmed.maxsize, self._cache.maxsize - self._cache.currsize)
            if room > (found.index.cached_bytes if found.index else 0):
                warmed = await self._caught_up(warmed, found)
                if warmed.nbytes <= room:
                    self._warmed[space] = warmed
                    self._make_room()

    def _make_room(self) -> None:
        while self._cache.currsize + self._warmed.currsize > self._cache.maxsize:
            self._warmed.popitem()

    async def _current(self, space: str) -> CachedUser | None:
        if found := await self._db.space(space):
            return await self._at(found)
        self._cache.pop(space, None)
        self._warmed.pop(space, None)
        return None

    async def _at(self, space: Space) -> CachedUser:
        """At `space.revision` or later."""
        async with self._locks[space.id]:
            held = self._cache.get(space.id)
            if held and held.space.epoch == space.epoch and held.space.revision >= space.revision:
                return held
            cached = self._cache[space.id] = await self._caught_up(self._warmed.pop(space.id, held), space)
            self._make_room()
            return cached

    async def _caught_up(self, held: CachedUser | None, space: Space) -> CachedUser:
        if held and held.space.epoch == space.epoch and await loading.catch_up(self._db, held, space, shared=True):
            return held
        return await self._load(space)

    async def _load(self, space: Space) -> CachedUser:
        if cached := await loading.restore(self._db, space, self._model):
            return cached
        cached = await loading.build(self._db, space, self._model)
        if self._background and cached.record_count >= WORTH_STORING:
            # Now, while no reader has it and nothing was dropped from it.
            data = await asyncio.to_thread(cached.dump)
            self._background.start(self._store(space, loading.described(cached, self._model), data))
        return cached

    async def _store(self, space: Space, index: StoredIndex, data: bytes) -> None:
        if claimed := await stored_indexes.claim(self._db, space, if_unchanged=True):
            await stored_indexes.write(self._db, claimed, index, data)
