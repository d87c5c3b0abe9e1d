"""`python -m scrubjay_extractor`."""

import asyncio
from contextlib import aclosing

from scrubjay import assets, service
from scrubjay.bus.connection import Bus
from scrubjay.settings import Settings
from scrubjay_extractor.pipeline import Extractor
from scrubjay_extractor.worker import Worker


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    async with aclosing(Bus(settings)) as bus:
        extractor = Extractor(await asyncio.to_thread(assets.spacy_model, settings))
        await bus.connect()
        await Worker(bus, extractor).run(stop)


if __name__ == "__main__":
    service.run("extractor", serve, worker=True)
