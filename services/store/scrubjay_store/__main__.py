"""`python -m scrubjay_store`."""

import asyncio
from datetime import timedelta

from scrubjay import service
from scrubjay.settings import Settings
from scrubjay_store.adapters.mongo import inference, layout
from scrubjay_store.adapters.mongo.purges import purge_due
from scrubjay_store.bootstrap import Adapters
from scrubjay_store.index import keeper
from scrubjay_store.worker import Worker
from scrubjay_store.writing.finish import Finisher
from scrubjay_store.writing.inference.reader import ModelReader
from scrubjay_store.writing.intake import sweeper
from scrubjay_store.writing.maintenance import reread
from scrubjay_store.writing.maintenance.gc import Collector
from scrubjay_store.writing.maintenance.rebuild import finish_rebuild
from scrubjay_store.writing.policy.readings import ReadingFilter


async def serve(settings: Settings, stop: asyncio.Event) -> None:
    adapters = Adapters(settings)
    db, bus, embedder, outbox = adapters.db, adapters.bus, adapters.embedder, adapters.outbox
    async with adapters.running():
        await adapters.consolidator.judge()
        await adapters.screen.models()
        await bus.connect()
        lost = sweeper.Sweeper(db, bus, outbox)
        collector = Collector(db, embedder, settings.message_retention_days)
        adapters.background.repeat(sweeper.INTERVAL_SECONDS, lost.sweep)
        adapters.background.repeat(60, lambda: purge_due(db))
        adapters.background.repeat(10, lambda: finish_rebuild(db, embedder))
        gc_interval = timedelta(minutes=settings.gc_interval_minutes)
        adapters.background.repeat(gc_interval.total_seconds(), lambda: collector.collect_where_due(gc_interval))
        adapters.background.repeat(reread.INTERVAL_SECONDS, lambda: reread.reread_everyone(db, outbox))
        indexes = keeper.IndexKeeper(db, embedder.model, outbox)
        adapters.background.repeat(keeper.INTERVAL_SECONDS, indexes.run)
        policy = ReadingFilter(db, adapters.classifier)
        if settings.reader_url:
            reader = ModelReader(settings, db, embedder, policy, adapters.consolidator, outbox)
            await layout.waiting_for_mongodb(inference.switch_on)(db)
            adapters.background.repeat(1, reader.run)
        finisher = Finisher(db, embedder, adapters.screen, policy, adapters.consolidator, outbox)
        await Worker(db, bus, finisher, lost, indexes).run(stop)
        await indexes.run(stopping=True)


if __name__ == "__main__":
    service.run("store", serve, worker=True)
