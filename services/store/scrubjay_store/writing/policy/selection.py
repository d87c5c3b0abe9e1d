"""Erases every memory that a list's filters find, and with a category the sentences of messages that touch it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from scrubjay.faults import Invalid, NotFound
from scrubjay.schemas.policy import CATEGORIES, ErasedMemories, MemoryErasure
from scrubjay_store.adapters.mongo import policies, where
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.erased_words import sentences
from scrubjay_store.domain.policy import Category
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.domain.withholding import ReasonFor, withheld_metadata
from scrubjay_store.index.cache import UserCache
from scrubjay_store.reading import lookup
from scrubjay_store.reading.memories import listed
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.erasure.erase import Erasure
from scrubjay_store.writing.erasure.scrub import cut_sentences
from scrubjay_store.writing.policy.classifier import Classifier, Wanted
from scrubjay_store.writing.policy.stored import CategorySearch

MAX_IDS = 1_000


@dataclass
class SelectedErasure:
    db: Database
    cache: UserCache
    classifier: Classifier
    erasure: Erasure

    async def erase(self, access: Access, request: MemoryErasure) -> ErasedMemories:
        """A few records at a time. If that is interrupted, calling again finishes it."""
        access.to_write(request.user_id)
        space, viewer = await lookup.space_of(self.db, access, request.user_id), access.viewer(request)
        wanted = await self._categories(space, request.category) if request.category else ()
        search = CategorySearch(self.classifier, wanted)
        cached = await self.cache.of(access, request.user_id)
        rows = listed(cached, request, request.standing, viewer, clock.now()).nonzero()[0]
        memories = [cached.memory_at(row) for row in rows.tolist()]
        # A list with a project also shows what belongs to none, which erasing a project must not take along.
        memories = [memory for memory in memories if request.project in (None, memory.origin.project)]
        if wanted:
            touched = await search.categories_of(memories)
            memories = [memory for memory, categories in zip(memories, touched, strict=True) if categories]
        ids = [space.public(memory.key) for memory in memories]
        pages = await self._messages(space, request, viewer, search) if wanted else []
        if not request.dry_run:
            for memory_id in ids:
                # Erasing one memory takes with it those that stood in the same words.
                with suppress(NotFound):
                    await self.erasure.memory(access, memory_id, request)
            for keys in pages:
                await self._cut(space, keys, search)
        messages = sum(map(len, pages))
        return ErasedMemories(memories=len(ids), messages=messages, memory_ids=ids[:MAX_IDS], dry_run=request.dry_run)

    async def _categories(self, space: Space, name: str) -> Wanted:
        if name in CATEGORIES:
            return (Category(name),)
        if own := tuple(one for one in (await policies.in_force(self.db, space)).never_store if one.name == name):
            return own
        raise Invalid(f"category: give one of {', '.join(CATEGORIES)}, or the name of one in the policy")

    async def _messages(
        self, space: Space, request: MemoryErasure, viewer: Viewer, search: CategorySearch
    ) -> list[list[str]]:
        """The keys of those that touch the categories, in pages."""
        if request.tag or request.key or request.standing or request.as_of or request.mode != "history":
            return []  # Only memories have these.
        query = await lookup.messages_in(self.db, space, request.conversation_id, viewer)
        query |= where.said_within(request.since, request.until) | where.from_origin(request.source, request.project)
        pages = []
        async for keys in self.db.pages(Message, space, query):
            found = (await self.db.get(Message, space, keys)).values()
            page = [message for message in found if (request.metadata or {}).items() <= message.metadata.items()]
            touched = await search.categories_of(page)
            pages.append([message.key for message, categories in zip(page, touched, strict=True) if categories])
        return list(filter(None, pages))

    async def _cut(self, space: Space, keys: list[str], search: CategorySearch) -> None:
        """They are read again, since erasing the memories may have left the rest of a sentence harmless."""
        await search.learn((await self.db.get(Message, space, keys)).values())
        self.erasure.outbox.send(space, await commit(self.db, space, partial(_cut_page, keys, search.touched_by)))


async def _cut_page(keys: list[str], touches: ReasonFor, change: Change) -> list[Message]:
    slots = OpenSlots(change)
    await slots.said_in(keys)
    cut = [
        cut_sentences(
            slots,
            message,
            sentences(message.text, lambda sentence: bool(touches(sentence))),
            partial(withheld_metadata, reason_for=touches),
        )
        for message in (await change.get(Message, keys)).values()
    ]
    await slots.close()
    return cut
