"""Recently written users' statements, caught up from the journal before each write."""

import asyncio

from cachetools import TTLCache

from scrubjay_store.adapters.locks import Locks
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.records import JournalEntry, Statement
from scrubjay_store.domain.space import Space
from scrubjay_store.judging.judge import Judge
from scrubjay_store.judging.neighbours import UNUSED, Changes, Neighbours

STATEMENT_BYTES, USER_BYTES = 4_000, 30_000
LIFE_SECONDS = 3_600
"""Far shorter than the journal's, so that whoever is held can catch up. Erased words leave memory with it."""


class NeighbourCache:
    def __init__(self, db: Database, max_bytes: int) -> None:
        def size(neighbours: Neighbours) -> int:
            return min(USER_BYTES + STATEMENT_BYTES * len(neighbours.statements), max_bytes)

        self._db, self._locks = db, Locks()
        self._held: TTLCache[str, Neighbours] = TTLCache(max_bytes, LIFE_SECONDS, getsizeof=size)

    async def at(self, space: Space, judge: Judge) -> Neighbours:
        """At `space.revision` or later. It holds only what a majority has, which no failover takes back."""
        async with self._locks[space.epoch]:
            if neighbours := self._held.get(space.epoch):
                behind = neighbours.space.revision
                changes = await changes_since(self._db, neighbours, space.revision)
                # A commit of this process may have brought it further meanwhile.
                if neighbours.space.revision == behind < space.revision:
                    self.advance(neighbours, space, changes)
            else:
                found = await self._db.find(Statement, space, {}, without=UNUSED) if space.revision else []
                neighbours = Neighbours(space, judge)
                if found:
                    await asyncio.to_thread(neighbours.load, found)
            self._held[space.epoch] = neighbours
            return neighbours

    def advance(self, neighbours: Neighbours, space: Space, changes: Changes) -> None:
        """`changes` must be all that it lacks of this revision."""
        if neighbours.space.revision < space.revision:
            neighbours.apply(changes)
            neighbours.space = space


async def changes_since(db: Database, neighbours: Neighbours, revision: int) -> Changes:
    space, missed = neighbours.space, range(neighbours.space.revision + 1, revision + 1)
    entries = await db.parts(JournalEntry, space, where.revisions(missed), "statements") if missed else []
    keys = {key for entry in entries for key in entry.get("statements", ())}
    found = await db.find(Statement, space, where.keyed(space, keys), without=UNUSED) if keys else []
    return dict.fromkeys(keys) | {statement.key: statement for statement in found}
