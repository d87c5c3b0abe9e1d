"""Recently used users, held in memory and caught up from the journal before every read."""

import asyncio
from collections.abc import Iterable
from typing import Any, TypeVar

from cachetools import LRUCache
from msgspec.structs import replace

from scrubjay.candidates import ERASED
from scrubjay.faults import NotFound
from scrubjay_store import lookup
from scrubjay_store.access import Access
from scrubjay_store.database import Database
from scrubjay_store.graph import EntityGraph
from scrubjay_store.locks import Locks
from scrubjay_store.recall.index import Index
from scrubjay_store.records import Entry, Memory, Message, Tie
from scrubjay_store.space import Space, space_id, split
from scrubjay_store.viewer import Viewer

# What a record costs beside the index, with its share of the graph. Its text and metadata come on top.
MEMORY_BYTES, MESSAGE_BYTES, REPLICA_BYTES = 3_500, 1_000, 20_000
# Further behind than this, loading in a thread disturbs other readers less than catching up would.
MAX_CATCH_UP = 2_000
_UNUSED = dict.fromkeys(("digests", "results", "cues", "jobs", "queued_at", "conversation", "space", "epoch", "_id"), 0)

Embedded = TypeVar("Embedded", Memory, Message)


def _size(text: str, metadata: dict[str, Any]) -> int:
    """Metadata is held as objects, and again as labels."""
    return len(text) + (3 * len(str(metadata)) if metadata else 0)


def _is_searched(message: Message) -> bool:
    """A fact that was posted directly is found through its memory."""
    return message.searchable and not message.origin.verbatim and bool(message.text.replace(ERASED, "").strip(" \n.,!"))


def _without_vectors(records: Iterable[Embedded]) -> dict[str, Embedded]:
    return {record.key: replace(record, embedding=None) for record in records}


class Replica:
    def __init__(self, space: Space, model: str) -> None:
        self.space = space
        self.memories: dict[str, Memory] = {}
        self.messages: dict[str, Message] = {}
        self.ties: dict[str, Tie] = {}
        self.index = Index(model)
        self.graph = EntityGraph()
        self._text_bytes = 0

    @property
    def nbytes(self) -> int:
        records = MEMORY_BYTES * len(self.memories) + MESSAGE_BYTES * len(self.messages)
        return REPLICA_BYTES + records + self._text_bytes + self.index.nbytes

    def memory(self, public_id: str, viewer: Viewer) -> Memory:
        space, key = split(public_id)
        memory = self.memories.get(key)
        if space != self.space.id or memory is None or not viewer.sees(memory.origin.audience):
            raise NotFound(lookup.NOTHING)
        return memory

    def memory_at(self, row: int) -> Memory:
        return self.memories[self.index.memories.keys[row]]

    def put(self, memories: list[Memory], messages: list[Message], ties: list[Tie]) -> None:
        self.index.put_messages(messages)
        self.index.put_memories(memories)
        light = _without_vectors(memories)
        self.graph.put_memories(list(light.values()))
        self.graph.put_ties(ties)
        self._text_bytes += sum(_size(m.text, m.metadata) for m in messages if m.key not in self.messages)
        self._text_bytes += sum(
            _size(m.content.fact, m.content.metadata) for m in memories if m.key not in self.memories
        )
        self.memories |= light
        self.messages |= _without_vectors(messages)
        self.ties |= {tie.key: tie for tie in ties}

    def drop(self, memories: set[str], messages: set[str], ties: set[str]) -> None:
        gone = [key for key in memories if self.memories.pop(key, None)]
        self.index.drop_memories(gone)
        self.graph.drop_memories(gone)
        self.index.drop_messages([key for key in messages if self.messages.pop(key, None)])
        self.graph.drop_ties([key for key in ties if self.ties.pop(key, None)])


async def _load(db: Database, space: Space, model: str) -> Replica:
    """It may pick up records newer than `space.revision`. Catching up just puts those again."""
    memories, messages, ties = await asyncio.gather(
        db.find(Memory, space, {}), db.find(Message, space, {}, projection=_UNUSED), db.find(Tie, space, {})
    )
    replica = Replica(space, model)
    await asyncio.to_thread(replica.put, memories, list(filter(_is_searched, messages)), ties)
    return replica


class Replicas:
    def __init__(self, db: Database, model: str, max_bytes: int) -> None:
        self._db, self._model = db, model
        # A user larger than the whole cache takes all of it, rather than being loaded for every read.
        self._cache: LRUCache[str, Replica] = LRUCache(max_bytes, lambda replica: min(replica.nbytes, max_bytes))
        self._locks = Locks()

    async def of(self, access: Access, user_id: str) -> Replica:
        """Empty for an unknown user."""
        access.to_read(user_id)
        replica = await self._current(space_id(access.tenant, user_id))
        return replica or Replica(Space.new(access.tenant, user_id), self._model)

    async def holding(self, access: Access, public_id: str) -> Replica:
        return await self._at(await lookup.space_holding(self._db, access, public_id))

    async def refresh(self, space: str) -> None:
        """Catches up a user who is held anyway, so that their next search needn't."""
        if space in self._cache and space not in self._locks:
            await self._current(space)

    async def _current(self, space: str) -> Replica | None:
        if found := await self._db.space(space):
            return await self._at(found)
        self._cache.pop(space, None)
        return None

    async def _at(self, space: Space) -> Replica:
        """At `space.revision` or later."""
        async with self._locks[space.id]:
            replica = self._cache.get(space.id)
            if replica is not None and replica.space.epoch == space.epoch:
                if replica.space.revision >= space.revision:
                    return replica
                if not await self._catch_up(replica, space):
                    replica = None
            if replica is None or replica.space.epoch != space.epoch:
                replica = await _load(self._db, space, self._model)
            self._cache[space.id] = replica
            return replica

    async def _catch_up(self, replica: Replica, space: Space) -> bool:
        changed: dict[str, set[str]] = {"memory": set(), "message": set(), "tie": set()}
        missed = {"revision": {"$gt": replica.space.revision, "$lte": space.revision}}
        for entry in await self._db.find(Entry, space, missed):
            for event in entry.events:
                changed[event.kind].add(event.key)
        if sum(map(len, changed.values())) > max(MAX_CATCH_UP, len(replica.messages) // 2):
            return False
        memories, messages, ties = await asyncio.gather(
            self._db.get(Memory, space, changed["memory"]),
            self._db.get(Message, space, changed["message"]),
            self._db.get(Tie, space, changed["tie"]),
        )
        messages = {key: message for key, message in messages.items() if _is_searched(message)}
        replica.drop(changed["memory"] - set(memories), changed["message"] - set(messages), changed["tie"] - set(ties))
        replica.put(list(memories.values()), list(messages.values()), list(ties.values()))
        replica.space = space
        return True
