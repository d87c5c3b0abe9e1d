"""The store as the gateway uses it. This is the only module that the gateway imports, and where it is wired."""

from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import aclosing, asynccontextmanager

from scrubjay.bus.connection import Bus
from scrubjay.bus.listener import Listener
from scrubjay.bus.payloads import Commit
from scrubjay.faults import Misconfigured
from scrubjay.settings import Settings
from scrubjay_store import layout
from scrubjay_store.access import DEFAULT_TENANT, Access
from scrubjay_store.background import Background
from scrubjay_store.database import DOWN, Database, is_outage
from scrubjay_store.embedding import load_embedder
from scrubjay_store.erasure.service import Erasure
from scrubjay_store.graph.service import Graphs
from scrubjay_store.graph.ties import Ties
from scrubjay_store.health import Health
from scrubjay_store.intake.backlog import Backlog
from scrubjay_store.intake.outbox import Outbox
from scrubjay_store.intake.service import Intake
from scrubjay_store.intake.waiting import Waiting
from scrubjay_store.keys import Keys, hashed
from scrubjay_store.maintenance.gc import Collector
from scrubjay_store.maintenance.jobs import Jobs
from scrubjay_store.memories import Memories
from scrubjay_store.messages import Messages
from scrubjay_store.overview import Overview
from scrubjay_store.recall.service import Recall
from scrubjay_store.replica import Replicas
from scrubjay_store.searches import Searches
from scrubjay_store.transfer.service import Transfer

__all__ = ["DEFAULT_TENANT", "DOWN", "Access", "Store", "is_outage"]


class Store:
    def __init__(self, settings: Settings, on_commit: Callable[[Mapping[str, int]], None]) -> None:
        """`on_commit` hears what the workers did: messages by status, and candidates by outcome."""
        if settings.api_key is None:
            raise Misconfigured("Set SCRUBJAY_API_KEY, or run `scrubjay up`.")
        self._settings, self._on_commit = settings, on_commit
        self._db, self._bus, self._background = db, bus, background = Database(settings), Bus(settings), Background()
        self._embedder = embedder = load_embedder(settings)
        self._replicas = replicas = Replicas(db, embedder.model, settings.index_cache_mb * 2**20)
        self._waiting = Waiting()
        outbox = Outbox(db, bus, background)

        self.extractor = Listener(bus, self._hear)
        self.backlog = Backlog(db, settings.max_backlog)
        self.intake = Intake(db, replicas, embedder, outbox, self.extractor, self.backlog, self._waiting)
        self.messages = Messages(db, outbox, self.intake)
        self.memories = Memories(db, replicas, embedder, self.extractor)
        self.searches = Searches(db, replicas, Recall(embedder, settings))
        self.graphs = Graphs(replicas)
        self.ties = Ties(db, replicas)
        self.erasure = Erasure(db, outbox)
        collector = Collector(db, embedder, settings.message_retention_days)
        self.jobs = Jobs(db, embedder, collector, outbox, self._waiting, background)
        self.transfer = Transfer(db, embedder)
        self.overview = Overview(db)
        self.keys = Keys(db, hashed(settings.api_key.get_secret_value()))
        self.health = Health(db, bus, self.backlog)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with self._db.client, aclosing(self._bus), aclosing(self._background):
            await layout.prepare(self._db, self._embedder.model, rebuild=self._settings.rebuild)
            # Accepting and recalling need no broker, so nothing waits for it.
            self._background.start(self.extractor.join())
            yield

    async def _hear(self, commit: Commit) -> None:
        self._on_commit(commit.counts)
        self._waiting.wake(commit.space)
        self._background.start(self._replicas.refresh(commit.space))
