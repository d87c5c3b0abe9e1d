"""Takes candidates off the bus, embeds them, and commits each user's share."""

import asyncio
from collections import defaultdict
from contextlib import suppress

import structlog
from msgspec.structs import replace

from scrubjay.bus.connection import Bus
from scrubjay.bus.consumer import Consumer
from scrubjay.bus.payloads import Chunk, Item, count_by_request
from scrubjay.faults import Unavailable
from scrubjay_store.adapters.mongo.change import SpaceErased
from scrubjay_store.adapters.mongo.database import DOWN, Database, is_outage
from scrubjay_store.index.keeper import IndexKeeper
from scrubjay_store.writing.finish import Finisher
from scrubjay_store.writing.intake.sweeper import Sweeper

log = structlog.get_logger()


class Worker:
    def __init__(self, db: Database, bus: Bus, finisher: Finisher, sweeper: Sweeper, keeper: IndexKeeper) -> None:
        self._db, self._bus, self._finisher, self._sweeper = db, bus, finisher, sweeper
        self._keeper = keeper

    async def run(self, stop: asyncio.Event) -> None:
        await Consumer(self._bus, "candidates", self._handle, self._give_up).run(stop)

    async def _handle(self, batch: list[Chunk]) -> None:
        by_space: dict[tuple[str, str], list[Item]] = defaultdict(list)
        for chunk in batch:
            by_space[chunk.space, chunk.epoch] += chunk.items
        # Side by side, so that one user's commit overlaps the next one's embedding.
        work = (self._store(*space, items) for space, items in by_space.items())
        for error in filter(None, await asyncio.gather(*work, return_exceptions=True)):
            raise Unavailable(DOWN) if is_outage(error) and not isinstance(error, Unavailable) else error
        for request_id, count in count_by_request(batch).items():
            log.info("stored", request_id=request_id, messages=count)

    async def _give_up(self, chunk: Chunk, reason: str) -> None:
        error = f"The store could not take this message: {reason}."
        await self._handle(
            [replace(chunk, items=[replace(item, extraction=None, error=error) for item in chunk.items])]
        )

    async def _store(self, space_id: str, epoch: str, items: list[Item]) -> None:
        space = await self._db.space(space_id)
        if space is None or space.epoch != epoch:
            return
        with suppress(SpaceErased):
            self._sweeper.note_done(await self._finisher.finish(space, items))
            self._keeper.note_written(space.id, len(items))
