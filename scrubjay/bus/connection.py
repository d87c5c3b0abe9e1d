"""A service's two connections to the broker, and the queues that it declares."""

import asyncio
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import aio_pika
import msgspec
from aio_pika.abc import AbstractChannel, AbstractExchange, AbstractQueue, AbstractRobustConnection
from aio_pika.exceptions import AMQPError, ChannelInvalidStateError
from pamqp.common import Arguments

from scrubjay.bus.payloads import ROUTES, STAGES, Chunk, Commit, Route, Stage
from scrubjay.faults import Misconfigured, Unavailable
from scrubjay.settings import Settings

DOWN = "RabbitMQ is not reachable."
TIMEOUT = 10
QUESTION_TIMEOUT = 30
BROKER_ERRORS = (AMQPError, ChannelInvalidStateError, OSError, RuntimeError)


class Bus:
    def __init__(self, settings: Settings) -> None:
        if settings.amqp_url is None:
            raise Misconfigured("Set SCRUBJAY_AMQP_URL, or run `scrubjay up`.")
        self._url, self._prefix = settings.amqp_url.get_secret_value(), settings.namespace
        self._connections: list[AbstractRobustConnection] = []
        # aio-pika restores only the channels that someone still holds.
        self._channels: list[AbstractChannel] = []
        self._commits: AbstractExchange | None = None
        self.questions = f"{self._prefix}.questions"

    async def connect(self) -> None:
        """Waits for as long as the broker is away. Later outages heal by themselves."""
        # A broker under an alarm stops reading from a connection that publishes, so acknowledgements get their own.
        for _ in ("publishing", "consuming"):
            connection = await aio_pika.connect_robust(self._url, heartbeat=10, reconnect_interval=1, fail_fast="no")
            self._connections.append(connection)
        channel = await self._connections[0].channel(on_return_raises=True)
        self._channels.append(channel)
        for stage in STAGES:
            for route in ROUTES:
                await self.declare(channel, stage, route)
        await self.declare_questions(channel)
        self._commits = await self.declare_commits(channel)

    async def aclose(self) -> None:
        connections, self._connections, self._channels, self._commits = self._connections, [], [], None
        for connection in connections:
            with suppress(*BROKER_ERRORS):
                await asyncio.wait_for(connection.close(), 2)

    async def consuming_channel(self, prefetch: int = 0) -> AbstractChannel:
        channel = await self._connections[1].channel()
        await channel.set_qos(prefetch_count=prefetch)
        self._channels.append(channel)
        return channel

    def queue(self, stage: Stage, route: Route) -> str:
        return f"{self._prefix}.{stage}.{route}"

    async def declare(self, channel: AbstractChannel, stage: Stage, route: Route) -> AbstractQueue:
        return await channel.declare_queue(self.queue(stage, route), durable=True, arguments={"x-queue-type": "quorum"})

    async def declare_questions(self, channel: AbstractChannel) -> AbstractQueue:
        arguments: Arguments = {"x-queue-type": "classic", "x-message-ttl": QUESTION_TIMEOUT * 1_000}
        return await channel.declare_queue(self.questions, durable=True, arguments=arguments)

    async def declare_commits(self, channel: AbstractChannel) -> AbstractExchange:
        return await channel.declare_exchange(f"{self._prefix}.commits", aio_pika.ExchangeType.FANOUT, durable=True)

    @asynccontextmanager
    async def _publishing(self, seconds: float = TIMEOUT) -> AsyncIterator[AbstractChannel]:
        if self._commits is None or self._channels[0].is_closed:
            raise Unavailable(DOWN)
        try:
            async with asyncio.timeout(seconds):
                yield self._channels[0]
        except BROKER_ERRORS as error:
            raise Unavailable(DOWN) from error

    async def send(self, queue: str, payload: object, *, durable: bool = False, **properties: Any) -> None:
        """Returns once the broker has confirmed it."""
        mode = aio_pika.DeliveryMode.PERSISTENT if durable else None
        # JSON, because it keeps a time's zone.
        message = aio_pika.Message(
            msgspec.json.encode(payload), delivery_mode=mode, message_id=uuid.uuid4().hex, **properties
        )
        async with self._publishing() as channel:
            await channel.default_exchange.publish(message, queue, mandatory=durable)

    async def publish(self, stage: Stage, chunk: Chunk, route: Route | None = None) -> None:
        await self.send(self.queue(stage, route or chunk.lane), chunk, durable=True)

    async def announce(self, commit: Commit) -> None:
        with suppress(Unavailable):
            async with self._publishing(1):
                assert self._commits is not None
                await self._commits.publish(aio_pika.Message(msgspec.json.encode(commit)), "", mandatory=False)

    async def depth(self, stage: Stage, route: Route) -> tuple[int, int]:
        """How many chunks wait in a queue, and how many workers consume it."""
        async with self._publishing(2) as channel:
            raw = await channel.get_underlay_channel()
            state = await raw.queue_declare(self.queue(stage, route), passive=True)
        return state.message_count or 0, state.consumer_count or 0
