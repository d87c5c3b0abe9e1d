"""Takes candidates off the bus, embeds them, and commits each user's share."""

import asyncio
from collections import defaultdict

import structlog
from msgspec.structs import replace

from scrubjay.bus.connection import Bus
from scrubjay.bus.consumer import Consumer
from scrubjay.bus.payloads import Chunk, Item
from scrubjay.faults import Unavailable
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo.change import SpaceErased, commit
from scrubjay_store.adapters.mongo.database import DOWN, Database, is_outage
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain.records import Message
from scrubjay_store.writing.finish import Vectors, awaiting, settle
from scrubjay_store.writing.intake.sweeper import Sweeper

log = structlog.get_logger()


class Worker:
    def __init__(self, db: Database, bus: Bus, embedder: Embedder, outbox: Outbox, sweeper: Sweeper) -> None:
        self._db, self._bus, self._embedder, self._outbox, self._sweeper = db, bus, embedder, outbox, sweeper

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
        for chunk in batch:
            log.info("stored", request_id=chunk.request_id, messages=len(chunk.items))

    async def _give_up(self, chunk: Chunk, reason: str) -> None:
        error = f"The store could not take this message: {reason}."
        await self._handle(
            [replace(chunk, items=[replace(item, extraction=None, error=error) for item in chunk.items])]
        )

    async def _store(self, space_id: str, epoch: str, items: list[Item]) -> None:
        space = await self._db.space(space_id)
        if space is None or space.epoch != epoch:
            return
        work = awaiting(items, await self._db.get(Message, space, (item.message for item in items)))
        if not work:
            return
        # The slow part comes before the transaction, which holds up the user's other writers.
        vectors = await self._embed([(message, item) for message, item in work if not item.error])
        items = [item for _, item in work]
        try:
            settled = await commit(self._db, space, lambda change: settle(change, items, vectors, self._embedder))
        except SpaceErased:
            return
        self._sweeper.note_done(settled.messages)
        self._outbox.send(space, settled.requeued)
        self._outbox.announce(space, settled.counts)

    async def _embed(self, work: list[tuple[Message, Item]]) -> Vectors:
        # A verbatim fact is found through its memory, so its message needs no vector.
        messages = [m for m, _ in work if not self._embedder.made(m.embedding) and not m.origin.verbatim]
        facts = list({c.fact: None for _, item in work if item.extraction for c in item.extraction.candidates})
        of_messages, of_facts = await self._embedder.messages_and_facts(
            [(message.role, message.text) for message in messages], facts
        )
        return Vectors(
            dict(zip((message.key for message in messages), of_messages, strict=True)),
            dict(zip(facts, of_facts, strict=True)),
        )
