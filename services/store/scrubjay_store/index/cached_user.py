"""One user's records in memory, with their index and their graph."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from scrubjay.faults import NotFound
from scrubjay_store.domain.access import NOTHING
from scrubjay_store.domain.records import ManualEdge, Memory, Message, overlap
from scrubjay_store.domain.space import Space, split
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.graph.entity_graph import EntityGraph
from scrubjay_store.index.packing import Packed, Part, dump_all, from_json, pack, restore_all, unpack
from scrubjay_store.index.user_index import Index

# What a record costs beside the index, with its share of the graph. Its text and metadata come on top.
MEMORY_BYTES, MESSAGE_BYTES, USER_BYTES = 3_500, 1_000, 20_000

Embedded = TypeVar("Embedded", Memory, Message)


def _size(text: str, metadata: dict[str, Any]) -> int:
    """Metadata is held as objects, and again as labels."""
    return len(text) + (3 * len(str(metadata)) if metadata else 0)


def _without_vectors(records: Iterable[Embedded]) -> dict[str, Embedded]:
    return {record.key: replace(record, embedding=None) for record in records}


class CachedUser:
    def __init__(self, space: Space, model: str) -> None:
        self.space = space
        self.memories = Packed[Memory](from_json(Memory))
        self.messages = Packed[Message](from_json(Message))
        self.edges = Packed[ManualEdge](from_json(ManualEdge))
        self.index = Index(model)
        self.graph = EntityGraph(self.memories)
        self._text_bytes = 0

    @property
    def nbytes(self) -> int:
        records = MEMORY_BYTES * len(self.memories) + MESSAGE_BYTES * len(self.messages)
        return USER_BYTES + records + self._text_bytes + self.index.nbytes

    @property
    def record_count(self) -> int:
        return len(self.memories) + len(self.messages)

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
        self.memories.update(light)
        self.messages.update(_without_vectors(messages))
        self.edges.update({edge.key: edge for edge in edges})

    def drop(self, memories: set[str], messages: set[str], edges: set[str]) -> None:
        self.graph.drop_memories(memories)
        self.index.drop_memories([key for key in memories if self.memories.pop(key, None)])
        self.index.drop_messages([key for key in messages if self.messages.pop(key, None)])
        self.graph.drop_edges([key for key in edges if self.edges.pop(key, None)])

    def dump(self) -> bytes:
        """The index keeps traces of whatever was dropped or reworded in it, and so do these bytes."""
        return pack(dump_all(self._parts()), self._text_bytes)

    def restore(self, data: memoryview) -> None:
        parts, self._text_bytes = unpack(data, type=tuple[memoryview, int])
        restore_all(self._parts(), parts)

    def _parts(self) -> list[Part]:
        return [self.memories, self.messages, self.edges, self.index, self.graph]
