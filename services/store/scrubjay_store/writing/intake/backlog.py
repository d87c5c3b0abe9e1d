"""Chooses a request's lane, and refuses it when its tenant has too much pending there.

The broker serves a lane in order of arrival, so the live lane is kept short: what exceeds a user's or a tenant's share
of it takes the bulk lane. Work is counted in units: one a message, and one for each 200 characters by a user.
"""

import time
from collections import Counter
from dataclasses import dataclass, field

from cachetools import TTLCache
from msgspec.structs import replace

from scrubjay.bus.payloads import DENSE_CHARACTERS
from scrubjay.faults import Backlogged
from scrubjay.schemas.common import Lane
from scrubjay_store.adapters.locks import Locks
from scrubjay_store.adapters.mongo import lanes
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space

LIVE_MESSAGES = 100
UNIT_CHARACTERS = 200
USER_SHARE, TENANT_SHARE = 48, 96
# A small request whose caller waits for it gets a larger share. Such callers slow down when the workers do.
SMALL, AWAITED_SHARES = 16, 4
RECOUNT_SECONDS, CROWDING_SECONDS = 0.1, 1
TENANTS_KEPT = 10_000


@dataclass
class _Load:
    """A tenant's units in the live lane, by space."""

    counted: Counter[str] = field(default_factory=Counter)
    counted_at: float = float("-inf")
    added: Counter[str] = field(default_factory=Counter)
    """By this gateway, since the count."""


class Backlog:
    def __init__(self, db: Database, limit: int) -> None:
        self._db, self._limit = db, limit
        # Counted once a second, and kept up in between with what this gateway adds.
        self._sizes: TTLCache[tuple[str, Lane], list[int]] = TTLCache(TENANTS_KEPT, ttl=1)
        self._loads: TTLCache[str, _Load] = TTLCache(TENANTS_KEPT, ttl=2 * RECOUNT_SECONDS)
        self._crowding: TTLCache[str, bool] = TTLCache(TENANTS_KEPT, ttl=CROWDING_SECONDS)
        """Users who exceeded a share and have not paused since. In both lanes, their batches would be small."""
        self._locks = Locks()

    async def size(self, lane: Lane) -> int:
        return await lanes.count_pending(self._db, lane)

    async def failed(self) -> int:
        return await lanes.count_failed(self._db)

    async def oldest_seconds(self, lane: Lane) -> float:
        return await lanes.oldest_seconds(self._db, lane)

    async def admit(self, space: Space, messages: list[Message], *, awaited: bool) -> list[Message]:
        """The messages in their lane, if their tenant has room in it."""
        async with self._locks[space.tenant]:
            lane: Lane = "live" if await self._take_share(space, messages, awaited) else "bulk"
            if (pending := self._sizes.get((space.tenant, lane))) is None:
                pending = self._sizes[space.tenant, lane] = [await lanes.count_pending(self._db, lane, space.tenant)]
        if pending[0] >= self._limit:
            raise Backlogged(f"The {lane} lane is full: a tenant's limit is {self._limit:,} pending messages.")
        pending[0] += len(messages)
        return [replace(message, lane=lane) for message in messages]

    async def _take_share(self, space: Space, messages: list[Message], awaited: bool) -> bool:
        """Whether the live lane has room for them."""
        characters = sum(len(message.text) for message in messages if message.role == "user")
        if len(messages) > LIVE_MESSAGES or characters > DENSE_CHARACTERS or messages[0].origin.imported:
            return False
        units = len(messages) + characters // UNIT_CHARACTERS
        shares = AWAITED_SHARES if awaited and units <= SMALL else 1
        if awaited or space.id not in self._crowding:
            load = await self._load(space.tenant)
            pending = load.counted + load.added
            if pending[space.id] < shares * USER_SHARE and pending.total() < shares * TENANT_SHARE:
                load.added[space.id] += units
                return True
        self._crowding[space.id] = True
        return False

    async def _load(self, tenant: str) -> _Load:
        load = self._loads.get(tenant) or _Load()
        if time.monotonic() - load.counted_at > RECOUNT_SECONDS:
            # What was just added may not be committed yet, so it is added to the new count too.
            counted = await lanes.live_units(self._db, tenant, UNIT_CHARACTERS) + load.added
            load = self._loads[tenant] = _Load(counted, time.monotonic())
        return load
