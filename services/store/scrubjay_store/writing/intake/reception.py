"""Stores requests' new messages as pending. A tenant's small requests that arrive together share one transaction."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from scrubjay_store.adapters.background import Background
from scrubjay_store.adapters.mongo import spaces, where
from scrubjay_store.adapters.mongo.database import Database, is_outage
from scrubjay_store.domain.records import Conversation, Receipt
from scrubjay_store.writing.intake.accept import Acceptance, Acceptor
from scrubjay_store.writing.intake.backlog import Backlog
from scrubjay_store.writing.intake.drafts import Drafts
from scrubjay_store.writing.policy.withholder import Withholder, Withholding

# Larger requests gain nothing by sharing, and would hold up the others.
SHARING_TURNS, SHARING_CHARACTERS = 2, 4_000
SHARING_REQUESTS = 32
LINGER_SECONDS = 0.001
"""For each further request that shared a transaction, the next one waits so long for more to share it."""


@dataclass(frozen=True)
class Request:
    drafts: Drafts
    idempotency_key: str | None
    awaited: bool

    @property
    def is_small(self) -> bool:
        turns = self.drafts.originals
        return len(turns) <= SHARING_TURNS and sum(len(turn.text) for turn in turns) <= SHARING_CHARACTERS


@dataclass(frozen=True)
class _Queued:
    request: Request
    answer: asyncio.Future[Acceptance | Withholder] = field(default_factory=asyncio.Future)
    """Its user's withholder if nothing was stored, and the request must try by itself."""


class _NotTogether(Exception):
    """Ends a shared transaction before its commit."""


class Reception:
    def __init__(self, db: Database, backlog: Backlog, withholding: Withholding, background: Background) -> None:
        self._withholding = withholding
        self._db, self._backlog, self._background = db, backlog, background
        self._queues: dict[str, list[_Queued]] = {}

    async def accept(self, tenant: str, request: Request) -> Acceptance:
        # On shards, a shared transaction would tie a user to other users' shards.
        if request.is_small and not request.drafts.never_store and not self._db.is_sharded:
            if tenant not in self._queues:
                self._queues[tenant] = []
                self._background.start(self._serve(tenant))
            self._queues[tenant].append(queued := _Queued(request))
            answer = await asyncio.shield(queued.answer)
        else:
            answer = await self._withholding.of(await spaces.get_or_add(self._db, tenant, request.drafts.user_id))
        if isinstance(answer, Acceptance):
            return answer
        withholder = answer.also_refusing(request.drafts.never_store)
        attempt = partial(self._db.transact, ("accept", answer.space.id), partial(self._store, [(request, withholder)]))
        [acceptance] = await withholder.classified.through(attempt)
        return acceptance

    async def _serve(self, tenant: str) -> None:
        queue = self._queues[tenant]
        try:
            while queue:
                group = _take_one_of_each_user(queue)
                try:
                    answers = await self._together(tenant, [queued.request for queued in group])
                except Exception as error:
                    # In an outage the rest would fail too, and each group would wait as long to learn it.
                    while queue and is_outage(error):
                        group.append(queue.pop())
                    for queued in group:
                        queued.answer.set_exception(error)
                    continue
                for queued, answer in zip(group, answers, strict=True):
                    queued.answer.set_result(answer)
                await asyncio.sleep(LINGER_SECONDS * (len(group) - 1))
        finally:
            del self._queues[tenant]

    async def _together(self, tenant: str, requests: list[Request]) -> Sequence[Acceptance | Withholder]:
        """It is tried once, so that no user waits while another's request loses a race or is refused."""
        theirs = await spaces.get_or_add_each(self._db, tenant, [request.drafts.user_id for request in requests])
        withholders = await self._withholding.of_each(theirs)
        # A request under a policy has to wait for the classifier.
        sharing = [(request, its) for request, its in zip(requests, withholders, strict=True) if not its.policy]
        was_tried = False

        async def once(within: Database) -> list[Acceptance]:
            nonlocal was_tried
            if was_tried:
                raise _NotTogether
            was_tried = True
            try:
                return await self._store(sharing, within)
            except Exception as error:
                if is_outage(error):
                    raise
                raise _NotTogether from error

        try:
            stored = iter(await self._db.transact(("accept together", tenant), once) if sharing else ())
        except _NotTogether:
            return withholders
        return [withholder if withholder.policy else next(stored) for withholder in withholders]

    async def _store(self, requests: list[tuple[Request, Withholder]], within: Database) -> list[Acceptance]:
        acceptors = [
            Acceptor(within, self._backlog, its.space, request.drafts, request.idempotency_key, request.awaited, its)
            for request, its in requests
        ]
        keyed = ((one.space, where.keyed(one.space, [one.receipt_key])) for one in acceptors if one.receipt_key)
        receipts = await within.find_across(Receipt, keyed)
        found = await within.find_across(Conversation, ((one.space, one.conversations_wanted) for one in acceptors))
        plans = [await one.plan(next(iter(receipts[one.space.id]), None), found[one.space.id]) for one in acceptors]
        await within.save_across((plan.acceptance.space, plan.conversation) for plan in plans if plan.conversation)
        await within.save_across(((plan.acceptance.space, new) for plan in plans for new in plan.added), new=True)
        return [plan.acceptance for plan in plans]


def _take_one_of_each_user(queue: list[_Queued]) -> list[_Queued]:
    """A user's next request depends on what the one before it stores, so it waits for the next group."""
    group: dict[str, _Queued] = {}
    rest = []
    for queued in queue:
        if len(group) == SHARING_REQUESTS or group.setdefault(queued.request.drafts.user_id, queued) is not queued:
            rest.append(queued)
    queue[:] = rest
    return list(group.values())
