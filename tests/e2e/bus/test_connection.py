"""What the bus assumes of RabbitMQ and aio-pika, held against both."""

import asyncio
from contextlib import aclosing, suppress
from urllib.parse import urlsplit

import pytest
from pydantic import SecretStr

from scrubjay.bus import connection
from scrubjay.bus.connection import Bus
from scrubjay.bus.listener import Listener
from scrubjay.bus.payloads import Chunk
from scrubjay.faults import TooLarge, Unavailable

CHUNK = Chunk(space="s", epoch="e", lane="live", items=[])


class Network:
    """The way to the broker. While `silent`, it drops every byte and closes nothing, like a pulled cable."""

    def __init__(self, port):
        self.port, self.silent, self.connections = port, False, 0

    async def relay(self, near_reader, near_writer):
        self.connections += 1
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self._pass(near_reader, far_writer), self._pass(far_reader, near_writer))

    async def _pass(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**20):
                writer.write(b"" if self.silent else data)
        if not self.silent:
            writer.close()


@pytest.fixture
def network(servers):
    return Network(urlsplit(servers.amqp_url.get_secret_value()).port)


@pytest.fixture
async def bus(fresh_settings, network):
    relay = await asyncio.start_server(network.relay, "127.0.0.1")
    with fresh_settings() as settings:
        url = settings.amqp_url.get_secret_value()
        url = url.replace(f":{network.port}/", f":{relay.sockets[0].getsockname()[1]}/")
        async with aclosing(Bus(settings.model_copy(update={"amqp_url": SecretStr(url)}))) as bus:
            yield bus
    relay.close()


async def until_published(bus):
    async with asyncio.timeout(90):
        while True:
            with suppress(Unavailable):
                return await bus.publish("messages", CHUNK)
            await asyncio.sleep(0.1)


async def test_missed_heartbeats_are_an_outage_and_not_a_cancellation(bus, network, monkeypatch):
    monkeypatch.setattr(connection, "HEARTBEAT_SECONDS", 1)
    await Listener(bus, on_commit=None).join()  # It starts over if a busy machine misses so short a heartbeat.
    network.silent = True
    with pytest.raises(Unavailable):
        await bus.publish("messages", CHUNK)
    network.silent = False
    await until_published(bus)


async def test_a_broker_that_never_greets_is_tried_again_until_the_bus_is_closed(bus, network, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 0.1)
    network.silent = True
    connecting = asyncio.create_task(bus.connect())
    async with asyncio.timeout(90):
        while network.connections < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    connecting.cancel()
    await bus.aclose()
    assert not [task for task in asyncio.all_tasks() if "connection_factory" in repr(task.get_coro())]


async def test_a_message_up_to_the_brokers_limit_is_sent_and_a_larger_one_is_no_outage(bus):
    await bus.connect()
    largest = "x" * (connection.MAX_MESSAGE_BYTES - len('""'))
    await bus.send("nobody", largest)
    with pytest.raises(TooLarge):
        await bus.send("nobody", largest + "x")


async def test_a_deleted_queue_is_noticed_and_declared_again(bus):
    await bus.connect()
    await (await bus.consuming_channel()).queue_delete(bus.queue("messages", "live"))
    with pytest.raises(Unavailable):
        await bus.publish("messages", CHUNK)
    with pytest.raises(Unavailable):
        await bus.depth("messages", "live")
    await until_published(bus)
