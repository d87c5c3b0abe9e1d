"""Recently used users, held in memory and caught up from the journal before every read."""

import asyncio
from collections.abc import Iterable
from typing import Any, TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from scrubjay.candidates import ERASED
from scrubjay.faults import NotFound
from scrubjay_store.adapters.locks import Locks
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.access import NOTHING, Access
from scrubjay_store.domain.records import JournalEntry, ManualEdge, Memory, Message, Statement, overlap
from scrubjay_store.domain.space import Space, space_id, split
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.graph.entity_graph import EntityGraph
from scrubjay_store.index.user_index import Index

# What a record costs beside the index, with its share of the graph. Its text and metadata come on top.
MEMORY_BYTES, MESSAGE_BYTES, USER_BYTES = 3_500, 1_000, 20_000
# Further behind than this, loading in a thread disturbs other readers less than catching up would.
MAX_CATCH_UP = 2_000
_UNUSED = dict.fromkeys(("digests", "results", "jobs", "queued_at", "conversation", "space", "epoch", "_id"), 0)

Embedded = TypeVar("Embedded", Memory, Message)


def _size(text: str, metadata: dict[str, Any]) -> int:
    """Metadata is held as objects, and again as labels."""
    return len(text) + (3 * len(str(metadata)) if metadata else 0)


def _is_searched(message: Message) -> bool:
    """A fact that was posted directly is found through its memory."""
    return message.searchable and not message.origin.verbatim and bool(message.text.replace(ERASED, "").strip(" \n.,!"))


def _without_vectors(records: Iterable[Embedded]) -> dict[str, Embedded]:
    return {record.key: replace(record, embedding=None) for record in records}


class CachedUser:
    def __init__(self, space: Space, model: str) -> None:
        self.space = space
        self.memories: dict[str, Memory] = {}
        self.messages: dict[str, Message] = {}
        self.edges: dict[str, ManualEdge] = {}
        self.index = Index(model)
        self.graph = EntityGraph()
        self._text_bytes = 0

    @property
    def nbytes(self) -> int:
        records = MEMORY_BYTES * len(self.memories) + MESSAGE_BYTES * len(self.messages)
        return USER_BYTES + records + self._text_bytes + self.index.nbytes

    def memory(self, public_id: str, viewer: Viewer) -> Memory:
        space, key = split(public_id)
        memory = self.memories.get(key)
        if space != self.space.id or memory is None or not viewer.sees(memory.origin.audience):
            raise NotFound(NOTHING)
        return memory

    def memory_at(self, row: int) -> Memory:
        return self.memories[self.index.memories.keys[row]]

    def successor(self, memory: Memory) -> str | None:
        """The key of the memory whose words ended this one."""
        if (ending := memory.ended_by) is None:
            return None
        fits = [
            (source.statement == ending.statement, overlap(source.span, ending.span), key)
            for key in self.index.memories_from(ending.message)
            for source in self.memories[key].sources
            if key != memory.key and source.message == ending.message
        ]
        return max((fit for fit in fits if any(fit[:2])), default=(None,))[-1]

    def put(self, memories: list[Memory], messages: list[Message], edges: list[ManualEdge]) -> None:
        self.index.put_messages(messages)
        self.index.put_memories(memories)
        light = _without_vectors(memories)
        self.graph.put_memories(list(light.values()))
        self.graph.put_edges(edges)
        self._text_bytes += sum(_size(m.text, m.metadata) for m in messages if m.key not in self.messages)
        self._text_bytes += sum(
            _size(m.content.fact, m.content.metadata) for m in memories if m.key not in self.memories
        )
        self.memories |= light
        self.messages |= _without_vectors(messages)
        self.edges |= {edge.key: edge for edge in edges}

    def drop(self, memories: set[str], messages: set[str], edges: set[str]) -> None:
        gone = [key for key in memories if self.memories.pop(key, None)]
        self.index.drop_memories(gone)
        self.graph.drop_memories(gone)
        self.index.drop_messages([key for key in messages if self.messages.pop(key, None)])
        self.graph.drop_edges([key for key in edges if self.edges.pop(key, None)])


async def _load(db: Database, space: Space, model: str) -> CachedUser:
    """It may pick up records newer than `space.revision`. Catching up just puts those again."""
    memories, messages, edges = await asyncio.gather(
        db.find(Memory, space, {}), db.find(Message, space, {}, projection=_UNUSED), db.find(ManualEdge, space, {})
    )
    cached = CachedUser(space, model)
    if any(memory.unlisted_sources for memory in memories):
        cached.index.memories.repeats.replace((), await db.find(Statement, space, where.COUNTED, without=["embedding"]))
    await asyncio.to_thread(cached.put, memories, list(filter(_is_searched, messages)), edges)
    return cached


class UserCache:
    def __init__(self, db: Database, model: str, max_bytes: int) -> None:
        self._db, self._model = db, model
        # A user larger than the whole cache takes all of it, rather than being loaded for every read.
        self._cache: LRUCache[str, CachedUser] = LRUCache(max_bytes, lambda cached: min(cached.nbytes, max_bytes))
        self._locks = Locks()

    async def of(self, access: Access, user_id: str) -> CachedUser:
        """Empty for an unknown user."""
        access.to_read(user_id)
        cached = await self._current(space_id(access.tenant, user_id))
        return cached or CachedUser(Space.new(access.tenant, user_id), self._model)

    async def holding(self, access: Access, public_id: str) -> CachedUser:
        return await self._at(access.to_look_up(await self._db.space(split(public_id)[0])))

    async def refresh(self, space: str) -> None:
        """Catches up a user who is held anyway, so that their next search needn't."""
        if space in self._cache and space not in self._locks:
            await self._current(space)

    async def _current(self, space: str) -> CachedUser | None:
        if found := await self._db.space(space):
            return await self._at(found)
        self._cache.pop(space, None)
        return None

    async def _at(self, space: Space) -> CachedUser:
        """At `space.revision` or later."""
        async with self._locks[space.id]:
            cached = self._cache.get(space.id)
            if cached is not None and cached.space.epoch == space.epoch:
                if cached.space.revision >= space.revision:
                    return cached
                if not await self._catch_up(cached, space):
                    cached = None
            if cached is None or cached.space.epoch != space.epoch:
                cached = await _load(self._db, space, self._model)
            self._cache[space.id] = cached
            return cached

    async def _catch_up(self, cached: CachedUser, space: Space) -> bool:
        changed: dict[str, set[str]] = {"memory": set(), "message": set(), "tie": set()}
        missed = range(cached.space.revision + 1, space.revision + 1)
        entries = await self._db.find(JournalEntry, space, where.revisions(missed))
        if len(entries) < len(missed):  # The journal has been trimmed since.
            return False
        statements = {key for entry in entries for key in entry.statements}
        for entry in entries:
            for event in entry.events:
                changed[event.kind].add(event.key)
        if sum(map(len, changed.values())) > max(MAX_CATCH_UP, len(cached.messages) // 2):
            return False
        memories, messages, edges = await asyncio.gather(
            self._db.get(Memory, space, changed["memory"]),
            self._db.get(Message, space, changed["message"]),
            self._db.get(ManualEdge, space, changed["tie"]),
        )
        repeats = cached.index.memories.repeats
        if statements and (repeats or any(memory.unlisted_sources for memory in memories.values())):
            counted = where.keyed(space, statements) | where.COUNTED
            repeats.replace(statements, await self._db.find(Statement, space, counted, without=["embedding"]))
        messages = {key: message for key, message in messages.items() if _is_searched(message)}
        cached.drop(changed["memory"] - set(memories), changed["message"] - set(messages), changed["tie"] - set(edges))
        cached.put(list(memories.values()), list(messages.values()), list(edges.values()))
        cached.space = space
        return True
