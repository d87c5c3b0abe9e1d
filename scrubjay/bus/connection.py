"""A service's two connections to the broker, and the queues that it declares."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import aio_pika
import msgspec
from aio_pika.abc import AbstractChannel, AbstractExchange, AbstractQueue
from aio_pika.connection import make_url
from aiormq.exceptions import ChannelAccessRefused
from pamqp.common import Arguments

from scrubjay.bus import credentials
from scrubjay.bus.held import Held
from scrubjay.bus.outages import BLOCKED, DOWN, HealingConnection, outages
from scrubjay.bus.payloads import ROUTES, STAGES, Chunk, Commit, Route, Stage
from scrubjay.faults import Misconfigured, TooLarge, Unavailable
from scrubjay.settings import Settings

TIMEOUT = 10
QUESTION_TIMEOUT = 30
HEARTBEAT_SECONDS = 10
# RabbitMQ's default. It answers a larger message by closing the channel, which would pass for an endless outage.
MAX_MESSAGE_BYTES = 16 * 2**20


class _Outlet(NamedTuple):
    looking: AbstractChannel
    publishing: AbstractChannel
    commits: AbstractExchange


class Bus:
    def __init__(self, settings: Settings) -> None:
        if settings.amqp_url is None:
            raise Misconfigured("Set SCRUBJAY_AMQP_URL, or run `scrubjay up`.")
        self._url, self._prefix = settings.amqp_url.get_secret_value(), settings.namespace
        credentials.check_form(self._url)
        self._connections: list[HealingConnection] = []
        # aio-pika restores only the channels that someone still holds.
        self._channels: list[AbstractChannel] = []
        self._outlet: _Outlet | None = None
        self._watcher: asyncio.Task[None] | None = None
        self.questions = f"{self._prefix}.questions"
        self.held = Held()

    async def connect(self) -> None:
        """Waits for as long as the broker is away. Later outages heal by themselves."""
        url = make_url(self._url, heartbeat=HEARTBEAT_SECONDS, reconnect_interval=1, fail_fast=False)
        # A broker under an alarm stops reading from a connection that publishes, so acknowledgements get their own.
        # Both are stored before they connect, because only `close` stops a connection from retrying.
        self._connections = [HealingConnection(url) for _ in ("publishing", "consuming")]
        self._watcher = asyncio.create_task(credentials.watch(self._url, self._is_connected, TIMEOUT))
        for connection in self._connections:
            await connection.connect(TIMEOUT)
        # A failed query about a queue closes its channel, so publishing uses another channel.
        looking = await self._connections[0].channel()
        publishing = await self._connections[0].channel(on_return_raises=True)
        try:
            for stage in STAGES:
                for route in ROUTES:
                    await self.declare(looking, stage, route)
            await self.declare_questions(looking)
            self._outlet = _Outlet(looking, publishing, await self.declare_commits(publishing))
        except ChannelAccessRefused:
            raise Misconfigured(f"The user in SCRUBJAY_AMQP_URL may not configure {self._prefix}.*") from None

    def _is_connected(self) -> bool:
        return all(each.transport and not each.transport.connection.is_closed for each in self._connections)

    async def _is_blocked(self) -> bool:
        """The broker says so to a connection that publishes under an alarm, and aiormq is then not ready."""
        transport = self._connections[0].transport
        try:
            async with asyncio.timeout(0):
                if transport and not transport.connection.is_closed:
                    await transport.connection.ready()
        except TimeoutError:
            return True
        return False

    async def aclose(self) -> None:
        if self._watcher:
            self._watcher.cancel()
        connections, self._connections, self._channels, self._outlet = self._connections, [], [], None
        for connection in connections:
            with suppress(Unavailable), outages():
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
    async def _within(self, seconds: float) -> AsyncIterator[_Outlet]:
        if self._outlet and await self._is_blocked():
            raise Unavailable(BLOCKED)
        if self._outlet is None or self._outlet.publishing.is_closed:
            raise Unavailable(DOWN)
        with outages():
            async with asyncio.timeout(seconds):
                yield self._outlet

    async def send(self, queue: str, payload: object, *, durable: bool = False, **properties: Any) -> None:
        """Returns once the broker has confirmed it."""
        body = msgspec.json.encode(payload)  # JSON, because it keeps a time's zone.
        if len(body) > MAX_MESSAGE_BYTES:
            raise TooLarge("It is too large for the broker.")
        mode = aio_pika.DeliveryMode.PERSISTENT if durable else None
        message = aio_pika.Message(body, delivery_mode=mode, **properties)
        async with self._within(TIMEOUT) as outlet:
            await outlet.publishing.default_exchange.publish(message, queue, mandatory=durable)

    async def publish(self, stage: Stage, chunk: Chunk, route: Route | None = None) -> None:
        await self.send(self.queue(stage, route or chunk.lane), chunk, durable=True)

    async def announce(self, commit: Commit) -> None:
        with suppress(Unavailable):
            async with self._within(1) as outlet:
                await outlet.commits.publish(aio_pika.Message(msgspec.json.encode(commit)), "", mandatory=False)

    async def depth(self, stage: Stage, route: Route) -> tuple[int, int]:
        """How many chunks wait in a queue, and how many workers consume it."""
        async with self._within(2) as outlet:
            # aio-pika would answer a passive declaration from its own memory.
            raw = await outlet.looking.get_underlay_channel()
            state = await raw.queue_declare(self.queue(stage, route), passive=True)
        return state.message_count or 0, state.consumer_count or 0
