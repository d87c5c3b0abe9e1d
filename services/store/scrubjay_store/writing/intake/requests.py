"""Takes messages and facts, and on request waits to say what became of them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from msgspec.structs import replace

from scrubjay.bus.listener import Listener
from scrubjay.candidates import READER_VERSION
from scrubjay.faults import Conflict, Invalid
from scrubjay.schemas import memories
from scrubjay.schemas.memories import NewMemory
from scrubjay.schemas.messages import Accepted, NewMessages
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo import spaces, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox, turn_of
from scrubjay_store.domain import clock, records
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.forgetting import is_plain_request_to_forget
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.domain.space import Space, new_key
from scrubjay_store.domain.statements import statements_of
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cache import UserCache
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.reading import lookup
from scrubjay_store.reading.replies import memory_view
from scrubjay_store.writing.consolidation.consolidator import Consolidation, Consolidator
from scrubjay_store.writing.consolidation.entering import Reading, enter
from scrubjay_store.writing.consolidation.outcomes import Outcomes
from scrubjay_store.writing.intake import drafts
from scrubjay_store.writing.intake.accept import Acceptance
from scrubjay_store.writing.intake.drafts import Drafts
from scrubjay_store.writing.intake.reception import Reception, Request
from scrubjay_store.writing.intake.screened import Screened
from scrubjay_store.writing.policy.honouring import honour
from scrubjay_store.writing.policy.withholder import Withholding
from scrubjay_store.writing.waiting import Waiting


@dataclass
class Intake:
    db: Database
    cache: UserCache
    embedder: Embedder
    consolidator: Consolidator
    outbox: Outbox
    listener: Listener
    reception: Reception
    withholding: Withholding
    waiting: Waiting

    async def messages(
        self, access: Access, request: NewMessages, idempotency_key: str | None, screened: Screened
    ) -> Accepted:
        """`results` is set only if the request waits, and its messages were done in time."""
        drafted = drafts.of_chat(access, request, screened)
        if not drafted.messages:
            results: list[memories.Result] | None = [] if request.wait else None
            return Accepted(
                conversation_id=request.conversation_id or new_key(), message_ids=[], stored=0, results=results
            )
        return await self._take(access, drafted, idempotency_key, wait=request.wait)

    async def fact(
        self, access: Access, request: NewMemory, idempotency_key: str | None = None
    ) -> memories.Result | Accepted:
        """`Accepted` if it was not done in time."""
        drafted = drafts.of_fact(access, await self.allowed(access, request) if request.dry_run else request)
        reply = await (
            self._dry_run(access, drafted)
            if request.dry_run
            else self._take(access, drafted, idempotency_key, wait=True)
        )
        if reply.results is None:
            return reply
        if not reply.results:
            raise Conflict("This fact was posted before, and it or its message is gone. Post it as a new one.")
        return reply.results[0]

    async def allowed(self, access: Access, request: NewMemory, never_store: Sequence[str] = ()) -> NewMemory:
        """Raises what the policy would on storing the fact, and leaves out of its metadata what that would."""
        [message] = drafts.of_fact(access, request).messages
        space = await lookup.space_of(self.db, access, request.user_id)
        withholder = (await self.withholding.of(space)).also_refusing(never_store)
        kept = await withholder.classified.through(partial(withholder.posted, message))
        return request.model_copy(update={"metadata": request.metadata and kept.metadata})

    async def _take(self, access: Access, drafted: Drafts, idempotency_key: str | None, *, wait: bool) -> Accepted:
        taken = await self.reception.accept(access.tenant, Request(drafted, idempotency_key, awaited=wait))
        await honour(self.db, taken.space, taken.new)
        self.outbox.send(taken.space, taken.new, awaited=wait)
        reply = Accepted(
            conversation_id=taken.conversation_id,
            message_ids=list(taken.ids.values()),
            stored=len(taken.new),
            withheld=taken.withheld,
            requests=list(taken.requests),
        )
        if wait and (done := await self.done(taken.space, list(taken.ids))) is not None:
            if drafted.origin.verbatim and done and done[0].error:
                raise Invalid(done[0].error)
            reply.results = await self._results(access, drafted, taken, done)
            new = {message.key for message in taken.new}
            if any(message.key in new and is_plain_request_to_forget(message) for message in done):
                reply.requests = list(dict.fromkeys([*reply.requests, "forget"]))
        return reply

    async def done(self, space: Space, keys: list[str]) -> list[Message] | None:
        """Those of the messages that still exist, once none is pending. `None` if that takes too long."""
        pending = where.keyed(space, keys) | where.status("pending")

        async def finished() -> bool:
            # A message that was accepted while its user was being erased stays pending until it is purged.
            return not await self.db.exists(Message, space, pending) or await spaces.is_erased(self.db, space)

        if not await self.waiting.until(space.id, finished):
            return None
        found = await self.db.get(Message, space, keys)
        return [found[key] for key in keys if key in found]

    async def _results(
        self, access: Access, drafted: Drafts, taken: Acceptance, done: list[Message]
    ) -> list[memories.Result]:
        # Of a transcript, only the new turns are reported. A retry has none, and gets its first answer again.
        new = {message.key for message in taken.new}
        results = [result for message in done if message.key in new or not new for result in message.results]
        if not results:
            return []
        cached, found = await asyncio.gather(
            self.cache.of(access, drafted.user_id),
            self.db.get(Memory, taken.space, {result.memory for result in results}),
        )
        return _shown(cached, drafted, results, found)

    async def _dry_run(self, access: Access, drafted: Drafts) -> Accepted:
        origin = replace(
            drafted.messages[0].origin, conversation_id=drafted.conversation_id or new_key(), message_id=new_key()
        )
        message = replace(drafted.messages[0], key=new_key(), origin=origin)
        extraction = await self.listener.extract(turn_of(message))
        [embedding] = await self.embedder.facts([message.text])
        cached = await self.cache.of(access, drafted.user_id)
        read = [
            replace(s, embedding=embedding) for s in statements_of(cached.space, message, extraction, READER_VERSION)
        ]

        async def decide(consolidation: Consolidation) -> list[memories.Result]:
            await enter(consolidation, [Reading(message, read)])
            return _shown(cached, drafted, Outcomes(consolidation.slots).of(read), consolidation.slots.memories)

        results = await self.consolidator.commit(cached.space, decide, expected=read, only_adding=True, dry_run=True)
        return Accepted(conversation_id=origin.conversation_id, message_ids=[], stored=0, results=results)


def _shown(
    cached: CachedUser, drafted: Drafts, results: list[records.Result], found: dict[str, Memory]
) -> list[memories.Result]:
    """Whether a new memory is `related` depends on who is looking, so it is decided here."""
    viewer, now = Viewer(drafted.origin.agent_id, drafted.origin.run_id), clock.now()
    seen = {key: memory for key, memory in found.items() if viewer.sees(memory.origin.audience)}
    view = cache(lambda key: memory_view(cached, seen[key], viewer, now))
    shown = []
    for result in results:
        if memory := seen.get(result.memory):
            alone = result.outcome == "new" and not memory.conflicts_with
            related = alone and cached.index.has_neighbour(memory, viewer)
            shown.append(memories.Result(outcome="related" if related else result.outcome, memory=view(memory.key)))
    return shown
