"""The store as the gateway uses it. This is the only module that the gateway imports, and where it is wired."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial
from hashlib import blake2b

from scrubjay.bus.listener import Listener
from scrubjay.bus.payloads import Commit
from scrubjay.faults import Misconfigured
from scrubjay.settings import Settings
from scrubjay_store.adapters.mongo.database import DOWN, is_outage
from scrubjay_store.bootstrap import Adapters
from scrubjay_store.domain.access import DEFAULT_TENANT, Access
from scrubjay_store.index.cache import UserCache
from scrubjay_store.judging.asking import compile_forms, is_off_record_after, only_categories
from scrubjay_store.reading.explanation import Explainer
from scrubjay_store.reading.graph.queries import Graphs
from scrubjay_store.reading.health import Health
from scrubjay_store.reading.memories import Memories
from scrubjay_store.reading.messages import Messages
from scrubjay_store.reading.overview import Overview
from scrubjay_store.reading.recall import Recall
from scrubjay_store.reading.reranking import Reranking
from scrubjay_store.reading.searches import Searches
from scrubjay_store.transfer.erasures import UPKEEP_SECONDS, ErasureLog
from scrubjay_store.transfer.files import Transfer
from scrubjay_store.writing.erasure.erase import Erasure
from scrubjay_store.writing.intake.backlog import Backlog
from scrubjay_store.writing.intake.continuation import Continuations
from scrubjay_store.writing.intake.reception import Reception
from scrubjay_store.writing.intake.requests import Intake
from scrubjay_store.writing.intake.screened import Clues, Original, Screened
from scrubjay_store.writing.keys import Keys, hashed
from scrubjay_store.writing.maintenance.gc import Collector
from scrubjay_store.writing.maintenance.jobs import Jobs
from scrubjay_store.writing.manual_edges import ManualEdges
from scrubjay_store.writing.memory_edits import MemoryEdits
from scrubjay_store.writing.message_edits import MessageEdits
from scrubjay_store.writing.policy.policies import Policies
from scrubjay_store.writing.policy.preview import withheld_turn
from scrubjay_store.writing.policy.selection import SelectedErasure
from scrubjay_store.writing.policy.withholder import Withholding
from scrubjay_store.writing.waiting import Waiting

__all__ = [
    "DEFAULT_TENANT",
    "DOWN",
    "Access",
    "Clues",
    "Original",
    "Screened",
    "Store",
    "is_off_record_after",
    "is_outage",
    "only_categories",
]


class Store:
    def __init__(self, settings: Settings, on_commit: Callable[[Mapping[str, int]], None]) -> None:
        """`on_commit` hears what the workers did: messages by status, and candidates by outcome."""
        if settings.api_key is None:
            raise Misconfigured("Set SCRUBJAY_API_KEY, or run `scrubjay up`.")
        self._on_commit = on_commit
        self._adapters = adapters = Adapters(settings)
        db, bus, embedder, outbox = adapters.db, adapters.bus, adapters.embedder, adapters.outbox
        self._cache = cache = UserCache(db, embedder.model, settings.index_cache_mb * 2**20, adapters.background)
        self._waiting = Waiting()

        self.extractor = Listener(bus, self._hear)
        self.explainer = Explainer(db, outbox, self.extractor, adapters.screen)
        self.multilingual = settings.multilingual
        self.backlog = Backlog(db, settings.max_backlog)
        # The operator's key is the one secret that every gateway has and the database has not.
        seal_key = blake2b(settings.api_key.get_secret_value().encode(), person=b"seals").digest()
        withholding = Withholding(db, adapters.classifier, seal_key)
        reception = Reception(db, self.backlog, withholding, adapters.background)
        self.intake = Intake(
            db, cache, embedder, adapters.consolidator, outbox, self.extractor, reception, withholding, self._waiting
        )
        self.withheld_turn = partial(withheld_turn, withholding)
        self.continuations = Continuations(db)
        self.messages = Messages(db, cache)
        self.message_edits = MessageEdits(db, outbox, self.intake, withholding)
        self.memories = Memories(cache)
        self.memory_edits = MemoryEdits(db, cache, embedder, adapters.consolidator, self.extractor, withholding)
        self.searches = Searches(db, Recall(cache, embedder, Reranking(settings)))
        self.graphs = Graphs(cache)
        self.edges = ManualEdges(db, cache, withholding)
        self.erasure = Erasure(db, outbox, seal_key)
        self.selected_erasure = SelectedErasure(db, cache, adapters.classifier, self.erasure)
        self.policies = Policies(db, adapters.classifier)
        collector = Collector(db, embedder, settings.message_retention_days)
        self.jobs = Jobs(db, embedder, adapters.consolidator, collector, outbox, self._waiting, adapters.background)
        self.erasure_log = ErasureLog(db, outbox, settings.home)
        self.transfer = Transfer(db, embedder, self.erasure_log, adapters.classifier)
        self.overview = Overview(db)
        self.keys = Keys(db, hashed(settings.api_key.get_secret_value()))
        self.health = Health(db, bus, settings)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        compiling = asyncio.get_running_loop().run_in_executor(None, compile_forms)
        async with self._adapters.running():
            # It holds the interpreter's lock, so the first searches would take three times as long beside it.
            await compiling
            # Accepting and recalling need no broker, so nothing waits for it.
            self._adapters.background.start(self.extractor.join())
            self._adapters.background.repeat(UPKEEP_SECONDS, self.erasure_log.upkeep)
            yield

    async def _hear(self, commit: Commit) -> None:
        self._on_commit(commit.counts)
        self._waiting.wake(commit.space)
        self._adapters.background.start(self._cache.refresh(commit.space))
        if commit.settled:
            self._adapters.background.start(self._cache.warm(commit.space))
