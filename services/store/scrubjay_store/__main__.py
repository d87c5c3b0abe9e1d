"""`python -m scrubjay_store`."""

import asyncio
from contextlib import aclosing

from scrubjay import service
from scrubjay.bus.connection import Bus
from scrubjay.settings import Settings
from scrubjay_store import layout
from scrubjay_store.background import Background
from scrubjay_store.database import Database
from scrubjay_store.embedding import load_embedder
from scrubjay_store.erasure.purge import purge_due
from scrubjay_store.intake import sweeper
from scrubjay_store.intake.outbox import Outbox
from scrubjay_store.maintenance.gc import Collector
from scrubjay_store.maintenance.rebuild import finish_rebuild
from scrubjay_store.worker import Worker


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    db, embedder = Database(settings), load_embedder(settings)
    async with db.client, aclosing(Bus(settings)) as bus, aclosing(Background()) as background:
        await layout.prepare(db, embedder.model, rebuild=settings.rebuild)
        await bus.connect()
        outbox = Outbox(db, bus, background)
        lost = sweeper.Sweeper(db, bus, outbox)
        collector = Collector(db, embedder, settings.message_retention_days)
        background.repeat(sweeper.INTERVAL_SECONDS, lost.sweep)
        background.repeat(60, lambda: purge_due(db))
        background.repeat(10, lambda: finish_rebuild(db, embedder))
        background.repeat(settings.gc_interval_minutes * 60, collector.collect_where_due)
        await Worker(db, bus, embedder, outbox, lost).run(stop)


if __name__ == "__main__":
    service.run("store", serve, worker=True)
