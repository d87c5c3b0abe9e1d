"""How a lost broker shows, and a connection that outlasts the loss."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from aio_pika import RobustChannel, RobustConnection
from aio_pika.exceptions import CONNECTION_EXCEPTIONS, ChannelInvalidStateError

from scrubjay.faults import Unavailable

DOWN = "RabbitMQ is not reachable."
BLOCKED = "RabbitMQ takes no messages, because its disk or its memory is full."


@contextmanager
def outages() -> Iterator[None]:
    """Raises `Unavailable` for every way in which aio-pika reports a lost broker."""
    try:
        yield
    except CONNECTION_EXCEPTIONS as error:
        raise Unavailable(DOWN) from error
    except asyncio.CancelledError as error:
        # Calls on a connection that has missed its heartbeats end like this, though nobody cancelled their task.
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise Unavailable(DOWN) from error


class _Channel(RobustChannel):
    async def reopen(self) -> None:
        """aio-pika first waits for an alarm to end, and if the broker dies under that alarm, it waits for ever."""
        if transport := self._connection.transport:
            endings = [asyncio.ensure_future(transport.ready()), transport.connection.closing]
            try:
                await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for ending in endings:
                    ending.cancel()
            if transport.connection.is_closed:
                raise ChannelInvalidStateError("Its connection is closed")
        await super().reopen()


class HealingConnection(RobustConnection):
    CHANNEL_CLASS = _Channel
