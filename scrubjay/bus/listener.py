"""A gateway's own queue, on which it hears of commits and gets the extractor's answers."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable

import msgspec
from aio_pika.abc import AbstractIncomingMessage
from pamqp.common import Arguments

from scrubjay.bus.connection import QUESTION_TIMEOUT, Bus
from scrubjay.bus.outages import outages
from scrubjay.bus.payloads import Commit, Item
from scrubjay.candidates import Extraction, Turn
from scrubjay.faults import Invalid, Unavailable


class Listener:
    def __init__(self, bus: Bus, on_commit: Callable[[Commit], Awaitable[None]]) -> None:
        self._bus, self._on_commit = bus, on_commit
        self._name = f"{bus.questions}.{uuid.uuid4().hex}"
        self._answers: dict[str, asyncio.Future[Item]] = {}

    async def join(self) -> None:
        """Connects the bus and listens. aio-pika restores only a finished set-up, so an interrupted one starts over."""
        while True:
            try:
                with outages():
                    await self._bus.connect()
                    return await self._listen()
            except Unavailable:
                await self._bus.aclose()
                await asyncio.sleep(1)

    async def _listen(self) -> None:
        channel = await self._bus.consuming_channel()
        # Not exclusive, so that a new connection can take it over before the broker has missed the old one.
        arguments: Arguments = {"x-queue-type": "classic", "x-expires": 60_000, "x-message-ttl": 10_000}
        queue = await channel.declare_queue(self._name, durable=True, auto_delete=True, arguments=arguments)
        await queue.bind(await self._bus.declare_commits(channel))
        await queue.consume(self._hear, no_ack=True)

    async def _hear(self, delivery: AbstractIncomingMessage) -> None:
        if delivery.correlation_id is None:
            await self._on_commit(msgspec.json.decode(delivery.body, type=Commit))
        elif (answer := self._answers.get(delivery.correlation_id)) and not answer.done():
            answer.set_result(msgspec.json.decode(delivery.body, type=Item))

    async def extract(self, turn: Turn) -> Extraction:
        question = uuid.uuid4().hex
        self._answers[question] = asyncio.get_running_loop().create_future()
        try:
            await self._bus.send(self._bus.questions, Item("", 0, turn), reply_to=self._name, correlation_id=question)
            answer = await asyncio.wait_for(self._answers[question], QUESTION_TIMEOUT)
        except TimeoutError as error:
            raise Unavailable(f"No extractor answered within {QUESTION_TIMEOUT} s.") from error
        finally:
            del self._answers[question]
        if answer.extraction is None:
            raise Invalid(answer.error)
        return answer.extraction
