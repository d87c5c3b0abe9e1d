"""One request against one user: the ranking, with the request's filters and the graph applied."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from heapq import nlargest

from scrubjay.schemas import memories as public
from scrubjay.schemas.recall import RecallOptions
from scrubjay_store.adapters.embedding import Meaning
from scrubjay_store.domain.fading import is_withdrawn, lapses_by_itself, status_at
from scrubjay_store.domain.forgetting import covering
from scrubjay_store.domain.policy import EVERYONE
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.index.columns import Mask
from scrubjay_store.index.graph.spread import DEFAULT_HOPS
from scrubjay_store.index.query import Query
from scrubjay_store.index.ranking import filters
from scrubjay_store.index.ranking.rank import WEIGHTS, Hit, Ranking
from scrubjay_store.reading.replies import memory_view

Keep = Callable[[public.Memory], bool]
"""A filter on memories as callers see them."""


@dataclass(slots=True)
class Begun:
    """The part of a search that needs no vector. A write makes it void."""

    space: Space
    query: Query
    ranking: Ranking
    memories: Mask
    messages: Mask
    """The rows that pass the filters."""


@dataclass(frozen=True)
class Finder:
    cached: CachedUser
    options: RecallOptions
    viewer: Viewer
    clock: datetime
    keep: Keep | None = None
    follows_tense: bool = False
    """A question about the past also finds memories that have ended."""

    def begin(self, query: Query) -> Begun:
        ranking = Ranking(self.cached.index, query, self.viewer, self.clock)
        memories = self.passing_memories(history=self.follows_tense and "history" in query.asks)
        return Begun(self.cached.space, query, ranking, memories, self.passing_messages())

    def find(self, begun: Begun, meaning: Meaning | None, count: int) -> tuple[list[Hit], list[Hit]]:
        """The best memories, and the best messages."""
        if begun.space is not self.cached.space:
            begun = self.begin(begun.query)
        begun.ranking.add_meaning(meaning)
        memories = begun.ranking.memories(begun.memories, count, self._keeps if self.keep else None)
        messages = begun.ranking.messages(begun.messages, count)
        explain = self.options.explain
        best = memories.best(WEIGHTS["memories"], count, explain=explain)
        return (
            best if begun.query.is_about_a_time else self._expanded(best, begun.memories, count),
            messages.best(WEIGHTS["messages"], count, explain=explain),
        )

    def _expanded(self, hits: list[Hit], passing: Mask, count: int) -> list[Hit]:
        hops = DEFAULT_HOPS if self.options.graph_max_hops is None else self.options.graph_max_hops
        if self.options.graph_expand is False or not hops:
            return hits
        found = {hit.key: hit for hit in hits}
        seeds = {hit.key: hit.score for hit in hits}
        for key, score in self.cached.graph.expand(seeds, hops, self.viewer, self.clock).items():
            own = found.get(key) or Hit(key, 0, {} if self.options.explain else None)
            if score > own.score and passing[self.cached.index.memories.rows[key]] and self._keeps(key):
                found[key] = replace(own, evidence=max(own.evidence, score)).blended(1, "graph", score - own.score)
        return nlargest(count, found.values(), key=lambda hit: hit.score)

    def passing_memories(self, *, history: bool = False) -> Mask:
        """Good until the next write, so not to be held across an `await`."""
        options = self.options.model_copy(update={"mode": "history"}) if history else self.options
        return filters.memories(self.cached.index, options, self.clock)

    def passing_messages(self) -> Mask:
        passing = filters.messages(self.cached.index, self.options, self.viewer)
        if self.options.mode != "history":
            self._leave_out_forgotten(passing)
        return passing

    def _leave_out_forgotten(self, passing: Mask) -> None:
        """By their times, so that they don't crowd out later messages. `is_taken_back` tells the rest."""
        space, table = self.cached.space, self.cached.index.messages
        for request in space.forgettings:
            if request.voice == EVERYONE and request.owners is None:
                passing &= table.columns["moment"] >= request.known_at.timestamp()
            for row in (passing & (table.columns["moment"] == request.said_at.timestamp())).nonzero()[0].tolist():
                message = self.cached.messages.get(table.keys[row])
                passing[row] = message is not None and not covering(space, message)

    def _keeps(self, key: str) -> bool:
        return self.keep is None or self.keep(
            memory_view(self.cached, self.cached.memories[key], self.viewer, self.clock)
        )

    def memories_from(self, message: str) -> Iterator[Memory]:
        memories = (self.cached.memories[key] for key in self.cached.index.memories_from(message))
        return (memory for memory in memories if self.viewer.sees(memory.origin.audience))

    def is_outdated(self, message: Message) -> bool:
        """A mood or a plan that has only lapsed leaves its message true of its day."""
        return self.is_taken_back(message) or any(
            memory.status == "superseded"
            or (status_at(memory, self.clock) != "active" and not lapses_by_itself(memory))
            for memory in self.memories_from(message.key)
        )

    def is_taken_back(self, message: Message) -> bool:
        return (
            message.asks_to_forget
            or bool(covering(self.cached.space, message))
            or any(
                is_withdrawn(memory)
                or any(source.edited and source.message == message.key for source in memory.sources)
                for memory in self.memories_from(message.key)
            )
        )


Finds = list[tuple[Finder, Hit]]


@dataclass
class Recalled:
    finders: list[Finder]
    query: Query | None = None
    """None for small talk, which finds nothing."""
    meaning: Meaning | None = None
    memories: Finds = field(default_factory=list)
    messages: Finds = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def best_of(finds: Iterable[tuple[Finder, Hit]], count: int) -> Finds:
    return nlargest(count, finds, key=lambda find: find[1].score)
