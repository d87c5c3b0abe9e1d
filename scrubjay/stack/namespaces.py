"""Removes an installation from servers that it shares with others."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import aio_pika
from pymongo import MongoClient

from scrubjay.bus.connection import Bus
from scrubjay.bus.payloads import ROUTES, STAGES
from scrubjay.settings import Settings


def drop_namespace(settings: Settings) -> None:
    """Deletes its database and its queues, on whichever servers the settings name."""
    if settings.mongo_url:
        with MongoClient[dict[str, Any]](settings.mongo_url.get_secret_value()) as mongo:
            mongo.drop_database(settings.namespace)
    if settings.amqp_url:
        with ThreadPoolExecutor(1) as thread:  # An async test's own loop may be running.
            thread.submit(asyncio.run, _delete_queues(Bus(settings), settings.amqp_url.get_secret_value())).result()


async def _delete_queues(bus: Bus, url: str) -> None:
    async with await aio_pika.connect(url) as connection:
        channel = await connection.channel()
        for queue in (bus.questions, *(bus.queue(stage, route) for stage in STAGES for route in ROUTES)):
            await channel.queue_delete(queue)
        await (await bus.declare_commits(channel)).delete()
