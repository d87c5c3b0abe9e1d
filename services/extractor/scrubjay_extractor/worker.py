"""Answers every message on the bus: with candidates, with none, or with an error."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import msgspec
import structlog
from aio_pika.abc import AbstractIncomingMessage
from msgspec.structs import replace

from scrubjay.bus.connection import Bus
from scrubjay.bus.consumer import Consumer
from scrubjay.bus.payloads import Chunk, Item, count_by_request, is_dense
from scrubjay.candidates import READER_VERSION
from scrubjay.faults import Unavailable
from scrubjay.schemas.common import Lane
from scrubjay_extractor.pipeline import Extractor

log = structlog.get_logger()

# Users of the bulk lane take turns at its thread, so this bounds how long one waits behind another.
TURNS_AT_ONCE = 16
# Threads add no speed, but with one each, live users wait for each other only a slice at a time, at the parser.
THREADS = {"live": 16, "bulk": 1, "dense": 1}


class Worker:
    def __init__(self, bus: Bus, extractor: Extractor) -> None:
        self._bus, self._extractor = bus, extractor
        # Off the event loop, which sends the heartbeats. Long text takes seconds, so it has a thread of its own.
        self._threads = {kind: ThreadPoolExecutor(count, kind) for kind, count in THREADS.items()}

    async def run(self, stop: asyncio.Event) -> None:
        questions = await self._bus.declare_questions(await self._bus.consuming_channel())
        await questions.consume(self._answer, no_ack=True)
        await Consumer(self._bus, "messages", self._handle, self._give_up).run(stop)

    async def _extract(self, items: list[Item], lane: Lane) -> list[Item]:
        unread, found = [item for item in items if item.turn], []
        for start in range(0, len(unread), TURNS_AT_ONCE):
            part = unread[start : start + TURNS_AT_ONCE]
            found += await asyncio.get_running_loop().run_in_executor(
                self._threads["dense" if is_dense(part) else lane],
                self._extractor.extract,
                [item.turn for item in part if item.turn],
            )
        extractions = iter(found)
        return [
            replace(item, turn=None, extraction=next(extractions), reader=READER_VERSION) if item.turn else item
            for item in items
        ]

    async def _handle(self, batch: list[Chunk]) -> None:
        items = iter(await self._extract([item for chunk in batch for item in chunk.items], batch[0].lane))
        answers = [replace(chunk, items=[next(items) for _ in chunk.items]) for chunk in batch]
        await asyncio.gather(*(self._bus.publish("candidates", answer) for answer in answers))
        for request_id, count in count_by_request(batch).items():
            log.info("extracted", request_id=request_id, messages=count)

    async def _give_up(self, chunk: Chunk, reason: str) -> None:
        items = [replace(item, turn=None, error=_failure(reason)) for item in chunk.items]
        await self._bus.publish("candidates", replace(chunk, items=items))

    async def _answer(self, question: AbstractIncomingMessage) -> None:
        try:
            [answer] = await self._extract([msgspec.json.decode(question.body, type=Item)], "live")
        except Exception as error:
            log.exception("question failed")
            answer = Item("", 0, error=_failure(f"it raised {type(error).__name__}"))
        with suppress(Unavailable):
            await self._bus.send(question.reply_to or "", answer, correlation_id=question.correlation_id)


def _failure(reason: str) -> str:
    return f"The extractor could not read this message: {reason}."
