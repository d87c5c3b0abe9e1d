"""How a lost broker shows."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from aio_pika.exceptions import CONNECTION_EXCEPTIONS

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
