"""One request against one user: the ranking, with the request's filters and the graph applied."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from heapq import nlargest

from scrubjay.schemas.recall import RecallOptions
from scrubjay_store.embedding import Meaning
from scrubjay_store.graph.spread import DEFAULT_HOPS
from scrubjay_store.recall import filters
from scrubjay_store.recall.query import Query
from scrubjay_store.recall.ranking import WEIGHTS, Hit, Ranking
from scrubjay_store.records import Memory, Message
from scrubjay_store.replica import Replica
from scrubjay_store.viewer import Viewer

Keep = Callable[[Memory], bool]


@dataclass(frozen=True)
class Finder:
    replica: Replica
    options: RecallOptions
    viewer: Viewer
    clock: datetime
    keep: Keep | None = None

    def find(self, query: Query, meaning: Meaning | None, count: int) -> tuple[list[Hit], list[Hit]]:
        """The best memories, and the best messages."""
        ranking = Ranking(self.replica.index, query, meaning, self.viewer, self.clock)
        narrowed, usual = filters.narrows(self.options), self.options.mode == "active" and self.keep is None
        memories = ranking.memories(self.admits_memory if narrowed or not usual else None, count)
        messages = ranking.messages(self.admits_message if narrowed else None, count)
        explain = self.options.explain
        return (
            self._expanded(memories.best(WEIGHTS["memories"], count, explain=explain), count),
            messages.best(WEIGHTS["messages"], count, explain=explain),
        )

    def _expanded(self, hits: list[Hit], count: int) -> list[Hit]:
        hops = DEFAULT_HOPS if self.options.graph_max_hops is None else self.options.graph_max_hops
        if self.options.graph_expand is False or not hops:
            return hits
        found = {hit.key: hit for hit in hits}
        seeds = {hit.key: hit.score for hit in hits}
        for key, score in self.replica.graph.expand(seeds, hops, self.viewer, self.clock).items():
            own = found.get(key) or Hit(key, 0, {} if self.options.explain else None)
            if score > own.score and self.admits_memory(key):
                found[key] = own.blended(1, "graph", score - own.score)
        return nlargest(count, found.values(), key=lambda hit: hit.score)

    def admits_memory(self, key: str) -> bool:
        memory = self.replica.memories[key]
        return filters.memory_passes(memory, self.options, self.clock) and (self.keep is None or self.keep(memory))

    def admits_message(self, key: str) -> bool:
        return filters.message_passes(self.replica.messages[key], self.memories_from(key), self.options)

    def memories_from(self, message: str) -> Iterator[Memory]:
        memories = (self.replica.memories[key] for key in self.replica.index.memories_from(message))
        return (memory for memory in memories if self.viewer.sees(memory.origin.audience))

    def is_outdated(self, message: Message) -> bool:
        return filters.is_outdated(message, self.memories_from(message.key), self.clock)


Finds = list[tuple[Finder, Hit]]


def best_of(finds: Iterable[tuple[Finder, Hit]], count: int) -> Finds:
    return nlargest(count, finds, key=lambda find: find[1].score)
