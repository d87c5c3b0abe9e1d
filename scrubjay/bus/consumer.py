"""A worker's loop. Each user's work is handled in order and in batches, and different users' side by side."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
import structlog
import tenacity
from aio_pika.abc import AbstractIncomingMessage
from msgspec.structs import replace

from scrubjay.bus.connection import Bus
from scrubjay.bus.outages import outages
from scrubjay.bus.payloads import ROUTES, Chunk, Route, Stage
from scrubjay.bus.turns import Kind, Turns, kind_of
from scrubjay.faults import Fault, Unavailable

log = structlog.get_logger()

# A worker can be fair only among the work that it sees, so it takes in the whole live lane, which gateways keep short.
PREFETCH: dict[Route, int] = {"live": 1_000, "bulk": 64, "suspect": 1}
# A batch must fit one short transaction.
BATCH_MESSAGES, BATCH_BYTES = 64, 2**18
# A worker's crash counts against every delivery that it held, so a few prove nothing. The broker drops one at 20.
SUSPECT_AFTER, FAIL_AFTER = 2, 4
GATHER_SECONDS = 0.05


class _Taken(NamedTuple):
    delivery: AbstractIncomingMessage
    chunk: Chunk
    kind: Kind


_Line = deque[_Taken]
"""One user's chunks in one lane."""


@dataclass
class Consumer:
    bus: Bus
    stage: Stage
    handle: Callable[[list[Chunk]], Awaitable[None]]
    """Gets one user's chunks, while other users' are under way, and must be idempotent.

    `Unavailable` is waited out; any other error is narrowed down to its message.
    """
    give_up: Callable[[Chunk, str], Awaitable[None]]
    _lines: dict[tuple[Route, str], _Line] = field(default_factory=dict, init=False)
    _turns: Turns = field(default_factory=Turns, init=False)

    async def run(self, stop: asyncio.Event) -> None:
        """On `stop` the batches under way are finished, and the rest returns to the broker."""
        async with asyncio.TaskGroup() as tasks:
            for route in ROUTES:
                tasks.create_task(self._receive(route, tasks, stop))

    async def _receive(self, route: Route, tasks: asyncio.TaskGroup, stop: asyncio.Event) -> None:
        inbox: asyncio.Queue[AbstractIncomingMessage | None] = asyncio.Queue()
        with outages():
            channel = await self.bus.consuming_channel(PREFETCH[route])
            await (await self.bus.declare(channel, self.stage, route)).consume(inbox.put)
        tasks.create_task(stop.wait()).add_done_callback(lambda _: inbox.put_nowait(None))
        while (delivery := await inbox.get()) and not stop.is_set():
            if (chunk := await self._admit(delivery, route)) is None:
                await _acknowledge(delivery)
                continue
            kind = kind_of(chunk, route)
            # A dense chunk goes on in the bulk lane, so that its user's next words need not wait for it.
            key: tuple[Route, str] = ("bulk" if kind == "dense" else route), chunk.space
            if key not in self._lines:
                self._lines[key] = deque()
                tasks.create_task(self._serve(key, stop))
            self._lines[key].append(_Taken(delivery, chunk, kind))
            self.bus.held.add(chunk)

    async def _admit(self, delivery: AbstractIncomingMessage, route: Route) -> Chunk | None:
        try:
            chunk = msgspec.json.decode(delivery.body, type=Chunk)
        except msgspec.DecodeError:
            # Its messages stay pending, so the sweeper sends them again.
            log.error("unreadable delivery", stage=self.stage)
            return None
        deaths = msgspec.convert(delivery.headers.get("x-delivery-count", 0), int)
        if route == "suspect" and deaths >= FAIL_AFTER:
            await self._patiently(self.give_up, chunk, "it ended the worker's process again and again")
        elif route != "suspect" and deaths >= SUSPECT_AFTER:
            for single in _alone(chunk):
                await self._patiently(self.bus.publish, self.stage, single, "suspect")
        # The sweeper can't see what an extractor holds, and sends again a text that is long in reading.
        elif items := [item for item in chunk.items if not (item.turn and self.bus.held.has(chunk, item))]:
            return replace(chunk, items=items)
        return None

    async def _serve(self, key: tuple[Route, str], stop: asyncio.Event) -> None:
        line = self._lines[key]
        while line:
            _, first, kind = line[0]
            if kind == "bulk" and _has_room(line):
                # The broker delivers chunks one by one, and full batches cost less.
                await asyncio.sleep(GATHER_SECONDS)
            async with self._turns.take(kind, first.tenant):
                if stop.is_set():
                    return
                batch = _next_batch(line)
                with self.bus.held.working():
                    await self._work([taken.chunk for taken in batch])
            for taken in batch:
                self.bus.held.remove(taken.chunk)
                await _acknowledge(taken.delivery)
        del self._lines[key]

    async def _work(self, batch: list[Chunk]) -> None:
        try:
            await self._patiently(self.handle, batch)
        except Exception as error:
            singles = [single for chunk in batch for single in _alone(chunk)]
            if len(singles) > 1:
                for single in singles:
                    await self._work([single])
                return
            log.exception("message failed", stage=self.stage, request_id=singles[0].items[0].request_id)
            await self._patiently(self.give_up, singles[0], _reason(error))

    async def _patiently(self, call: Callable[..., Awaitable[None]], *arguments: object) -> None:
        def note(state: tenacity.RetryCallState) -> None:
            self.bus.held.waiting_for = str(state.outcome and state.outcome.exception())
            log.warning("waiting out an outage", cause=self.bus.held.waiting_for)

        await tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(Unavailable),
            wait=tenacity.wait_exponential(0.1, max=2),
            before_sleep=note,
        )(call, *arguments)


def _next_batch(line: _Line) -> list[_Taken]:
    """A dense chunk is a batch by itself."""
    batch = [line.popleft()]
    while line and "dense" not in (batch[0].kind, line[0].kind) and _has_room(batch):
        batch.append(line.popleft())
    return batch


def _has_room(batch: Collection[_Taken]) -> bool:
    size = sum(len(taken.delivery.body) for taken in batch)
    return sum(len(taken.chunk.items) for taken in batch) < BATCH_MESSAGES and size < BATCH_BYTES


def _alone(chunk: Chunk) -> list[Chunk]:
    return [replace(chunk, items=[item]) for item in chunk.items]


def _reason(error: Exception) -> str:
    """Only our own errors are known not to quote the text."""
    if isinstance(error, Fault):
        return f"{str(error)[:1].lower()}{str(error)[1:].removesuffix('.')}"
    return f"it raised {type(error).__name__}"


async def _acknowledge(delivery: AbstractIncomingMessage) -> None:
    # If its channel is gone, the broker has it back and will deliver it again.
    with suppress(Unavailable), outages():
        await delivery.ack()
