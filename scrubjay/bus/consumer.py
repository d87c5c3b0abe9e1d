"""A worker's loop: take what is waiting as one batch, handle it, then acknowledge."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import msgspec
import structlog
import tenacity
from aio_pika.abc import AbstractIncomingMessage
from msgspec.structs import replace

from scrubjay.bus.connection import Bus, outages
from scrubjay.bus.payloads import ROUTES, Chunk, Route, Stage
from scrubjay.faults import Unavailable

log = structlog.get_logger()

PREFETCH = 32
# A batch must fit one short transaction.
BATCH_MESSAGES, BATCH_BYTES = 64, 2**18
# A worker's death is charged to every delivery that it held, so a few prove nothing. At 20 the broker would drop it.
SUSPECT_AFTER, FAIL_AFTER = 2, 4


def _alone(chunk: Chunk) -> list[Chunk]:
    return [replace(chunk, items=[item]) for item in chunk.items]


def _has_room(batch: list[Chunk], deliveries: list[AbstractIncomingMessage]) -> bool:
    size = sum(len(delivery.body) for delivery in deliveries)
    return sum(len(chunk.items) for chunk in batch) < BATCH_MESSAGES and size < BATCH_BYTES


@dataclass
class Consumer:
    bus: Bus
    stage: Stage
    handle: Callable[[list[Chunk]], Awaitable[None]]
    """Must be idempotent. `Unavailable` is waited out; any other error is narrowed down to its message."""
    give_up: Callable[[Chunk, str], Awaitable[None]]

    async def run(self, stop: asyncio.Event) -> None:
        """Lanes run side by side. On `stop` the batches in hand are finished, and the rest returns to the broker."""
        async with asyncio.TaskGroup() as lanes:
            for route in ROUTES:
                lanes.create_task(self._consume(route, stop))

    async def _consume(self, route: Route, stop: asyncio.Event) -> None:
        inbox: asyncio.Queue[AbstractIncomingMessage | None] = asyncio.Queue()
        with outages():
            channel = await self.bus.consuming_channel(1 if route == "suspect" else PREFETCH)
            await (await self.bus.declare(channel, self.stage, route)).consume(inbox.put)
        waker = asyncio.create_task(stop.wait())
        waker.add_done_callback(lambda _: inbox.put_nowait(None))
        while (delivery := await inbox.get()) and not stop.is_set():
            deliveries, batch = [delivery], await self._admit(delivery, route)
            while not inbox.empty() and _has_room(batch, deliveries):
                if (delivery := inbox.get_nowait()) is None:
                    return
                deliveries.append(delivery)
                batch += await self._admit(delivery, route)
            if batch:
                await self._work(batch)
            for delivery in deliveries:
                # If its channel is gone, the broker has it back and will deliver it again.
                with suppress(Unavailable), outages():
                    await delivery.ack()

    async def _admit(self, delivery: AbstractIncomingMessage, route: Route) -> list[Chunk]:
        try:
            chunk = msgspec.json.decode(delivery.body, type=Chunk)
        except msgspec.DecodeError:
            # Its messages stay pending, so the sweeper sends them again.
            log.error("unreadable delivery", stage=self.stage)
            return []
        deaths = msgspec.convert(delivery.headers.get("x-delivery-count", 0), int)
        if route == "suspect" and deaths >= FAIL_AFTER:
            await _patiently(self.give_up, chunk, "it ended the worker's process again and again")
        elif route != "suspect" and deaths >= SUSPECT_AFTER:
            for single in _alone(chunk):
                await _patiently(self.bus.publish, self.stage, single, "suspect")
        else:
            return [chunk]
        return []

    async def _work(self, batch: list[Chunk]) -> None:
        try:
            await _patiently(self.handle, batch)
        except Exception as error:
            singles = [single for chunk in batch for single in _alone(chunk)]
            if len(singles) > 1:
                for single in singles:
                    await self._work([single])
                return
            log.exception("message failed", stage=self.stage, request_id=singles[0].request_id)
            # An error's own message may quote the text.
            await _patiently(self.give_up, singles[0], f"it raised {type(error).__name__}")


@tenacity.retry(
    retry=tenacity.retry_if_exception_type(Unavailable),
    wait=tenacity.wait_exponential(0.1, max=2),
    before_sleep=lambda state: log.warning(
        "waiting out an outage", cause=str(state.outcome and state.outcome.exception())
    ),
)
async def _patiently(call: Callable[..., Awaitable[None]], *arguments: object) -> None:
    await call(*arguments)
