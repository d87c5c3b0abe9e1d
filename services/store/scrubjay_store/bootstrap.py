"""The connections and models that both the gateway's facade and the worker run on."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial

from scrubjay.bus.connection import Bus
from scrubjay.settings import Settings
from scrubjay_store.adapters.background import Background
from scrubjay_store.adapters.embedding import load_embedder
from scrubjay_store.adapters.mongo import layout
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.judging.judge import load_judge
from scrubjay_store.judging.screen.screen import Screen
from scrubjay_store.migration.database import migrate
from scrubjay_store.writing.consolidation.consolidator import Consolidator
from scrubjay_store.writing.policy.classifier import Classifier


class Adapters:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.db, self.bus, self.background = Database(settings), Bus(settings), Background()
        self.embedder = load_embedder(settings)
        self.screen = Screen(settings)
        self.classifier = Classifier(settings)
        # A quarter of what a gateway's cache may take.
        self.consolidator = Consolidator(self.db, partial(load_judge, settings), settings.index_cache_mb * 2**18)
        self.outbox = Outbox(self.db, self.bus, self.background)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Waits for MongoDB, but not for the broker."""
        async with self.db.client, aclosing(self.bus), aclosing(self.background):
            await layout.prepare(self.db, self.embedder.model, rebuild=self.settings.rebuild)
            await migrate(self.db)
            yield
