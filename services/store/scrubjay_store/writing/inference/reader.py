"""Takes finished messages to the language model, one at a time. Each names the model that read it, so none is lost."""

import asyncio
from contextlib import aclosing, suppress
from datetime import timedelta
from functools import partial

import structlog
import tenacity

from scrubjay.bus.connection import Bus
from scrubjay.bus.listener import Listener
from scrubjay.bus.payloads import Commit
from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.language_model import Answer, LanguageModel, ModelDown, Tokens
from scrubjay_store.adapters.mongo import inference, leases
from scrubjay_store.adapters.mongo.change import SpaceErased, commit
from scrubjay_store.adapters.mongo.database import Database, is_outage
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.consolidation.consolidator import Consolidator
from scrubjay_store.writing.inference.briefing import Briefing, briefing
from scrubjay_store.writing.inference.proposals import checked, enter_proposals, mark_read
from scrubjay_store.writing.policy.readings import ReadingFilter

log = structlog.get_logger()

INTERVAL_SECONDS, LONGEST_PAUSE_SECONDS = 0.5, 300
LEASE = timedelta(seconds=60)
RECENT = timedelta(days=1)
SHARE_OF_OLDER = 0.5
"""Of a day's calls. An import, or a new model's pass over the history, must leave some for today's chat."""


class _DayIsSpent(Exception):
    pass


class ModelReader:
    def __init__(
        self,
        settings: Settings,
        db: Database,
        embedder: Embedder,
        policy: ReadingFilter,
        consolidator: Consolidator,
        outbox: Outbox,
    ) -> None:
        self._settings, self._db, self._embedder = settings, db, embedder
        self._policy, self._consolidator, self._outbox = policy, consolidator, outbox
        self._model = LanguageModel(settings, self._spend, self._meter)
        # A listener closes its bus to start over, so it can't share the worker's.
        self._bus = Bus(settings)
        self._extractor = Listener(self._bus, _ignore)

    async def run(self) -> None:
        async with aclosing(self._bus):
            await self._extractor.join()
            pause = INTERVAL_SECONDS
            while True:
                try:
                    while await self._read_next():
                        pause = INTERVAL_SECONDS
                except ModelDown as down:
                    log.warning("the language model is down", problem=str(down), pause=pause)
                    await inference.note_problem(self._db, str(down))
                    await asyncio.sleep(pause)
                    pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
                else:
                    await asyncio.sleep(INTERVAL_SECONDS)

    async def _read_next(self) -> bool:
        """False if there is nothing that this worker may read now."""
        ledger, limit = await inference.ledger(self._db), self._settings.reader_daily_calls
        if ledger is None or ledger.calls_today >= limit:
            return False
        since = ledger.since(self._settings.reader_since)
        with suppress(_DayIsSpent):
            if await self._read_first(inference.never_read(max(since, clock.now() - RECENT))):
                return True
            if ledger.calls_today < SHARE_OF_OLDER * limit:
                return await self._read_first(inference.waiting(self._model.name, since))
        return False

    async def _read_first(self, query: Query) -> bool:
        """One worker at a time reads for a user, so that each message is read in the light of those before it."""
        db, passed = self._db, set[str]()
        while found := await inference.oldest(db, query, but_for_epochs=passed):
            space_id, epoch = found
            passed.add(epoch)
            async with leases.holding(db, f"reader/{epoch}", LEASE) as is_ours:
                # The messages of an erased user, or of an import under way, have another epoch.
                if is_ours and (space := await db.space(space_id)) and space.epoch == epoch:
                    for message in await db.find(
                        Message, space, query, sort=["said_at", "received_at", "number"], limit=1
                    ):
                        with suppress(SpaceErased):
                            await self._read(space, message)
                    return True
        return False

    async def _read(self, space: Space, message: Message) -> None:
        if shown := await briefing(self._db, space, message):
            answer = await self._model.answer(shown.question)
            await inference.note_problem(self._db, self._model.caveat)
            try:
                if answer:
                    return await self._enter(space, message, shown, answer)
            except SpaceErased:
                raise
            except Exception:
                # Asking again would cost as much, and hold up every later message.
                log.exception("the language model's answer could not be entered", space=space.id)
            await inference.count(self._db, unanswered=1)
        await commit(self._db, space, partial(mark_read, message, self._model.name))
        return None

    # The answer is paid for, so it is held until the extractor, the embedder and MongoDB are there to take it.
    @tenacity.retry(retry=tenacity.retry_if_exception(is_outage), wait=tenacity.wait_fixed(INTERVAL_SECONDS))
    async def _enter(self, space: Space, message: Message, shown: Briefing, answer: Answer) -> None:
        proposals = await checked(space, message, shown, answer, self._extractor, self._embedder, self._policy)
        decide = partial(enter_proposals, proposals, self._model.name)
        accepted = await self._consolidator.commit(space, decide, expected=proposals.facts)
        self._outbox.announce(space)
        await inference.count(self._db, accepted=accepted, dropped=len(answer.facts) + len(answer.changes) - accepted)

    async def _spend(self) -> None:
        if not await inference.spend_call(self._db, self._settings.reader_daily_calls):
            raise _DayIsSpent

    async def _meter(self, tokens: Tokens) -> None:
        await inference.count(self._db, **tokens.model_dump())


async def _ignore(_: Commit) -> None:
    pass
