"""How much is pending in each lane."""

from cachetools import TTLCache
from msgspec.structs import replace

from scrubjay.faults import Backlogged
from scrubjay.schemas.common import Lane
from scrubjay_store.adapters.mongo import lanes
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.records import Message

# More new messages at once than either would hold up live chat.
LIVE_MESSAGES, LIVE_CHARACTERS = 100, 200_000


class Backlog:
    def __init__(self, db: Database, limit: int) -> None:
        self._db, self._limit = db, limit
        # Counted once a second, and kept up in between with what this gateway adds.
        self._recent: TTLCache[Lane, list[int]] = TTLCache(2, ttl=1)

    async def size(self, lane: Lane) -> int:
        return await lanes.count_pending(self._db, lane)

    async def failed(self) -> int:
        return await lanes.count_failed(self._db)

    async def oldest_seconds(self, lane: Lane) -> float:
        return await lanes.oldest_seconds(self._db, lane)

    async def admit(self, messages: list[Message]) -> list[Message]:
        """The messages in their lane, if it has room."""
        large = len(messages) > LIVE_MESSAGES or sum(len(message.text) for message in messages) > LIVE_CHARACTERS
        lane: Lane = "bulk" if large or messages[0].origin.imported else "live"
        if (pending := self._recent.get(lane)) is None:
            pending = self._recent[lane] = [await self.size(lane)]
        if pending[0] >= self._limit:
            raise Backlogged(f"The {lane} lane is full: its limit is {self._limit:,} pending messages.")
        pending[0] += len(messages)
        return [replace(message, lane=lane) for message in messages]
