"""One user's graph, kept in step with their records."""

from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import cache
from types import MappingProxyType

from scrubjay_store.domain import clock
from scrubjay_store.domain.fading import status_at
from scrubjay_store.domain.records import ManualEdge, Memory
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.graph import names
from scrubjay_store.index.graph.postings import CONTACT_ROLES, GraphEntry, Postings, entry_of
from scrubjay_store.index.graph.spread import spread
from scrubjay_store.index.graph.view import View
from scrubjay_store.index.packing import pack, unpack

KEPT_VIEWS = 4


class EntityGraph:
    def __init__(self, memories: Mapping[str, Memory] = MappingProxyType({})) -> None:
        """Only a restored graph reads `memories`, which must change after the graph does."""
        self._postings = Postings(memories)
        self._edges: dict[str, ManualEdge] = {}
        self._views: dict[Viewer, View] = {}
        """The least recently used first."""

    def put_memories(self, records: Iterable[Memory]) -> None:
        read = cache(names.read)
        for memory in records:
            self._put(memory.key, memory if memory.status == "active" else None, read)

    def drop_memories(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._put(key, None, names.read)

    def put_edges(self, records: Iterable[ManualEdge]) -> None:
        for edge in records:
            self.drop_edges([edge.key])
            self._edges[edge.key] = edge
            self._postings.count_edge(edge, +1)

    def drop_edges(self, keys: Iterable[str]) -> None:
        for key in keys:
            if edge := self._edges.pop(key, None):
                self._postings.count_edge(edge, -1)
            self._views.clear()

    def view(self, viewer: Viewer, now: datetime) -> View:
        """Good until the next write, so not to be held across an `await`."""
        view = self._views.pop(viewer, None)
        if view is None or not view.now <= now < view.until:
            view = View(self._postings, viewer, now)
        view.now = now
        self._views[viewer] = view
        if len(self._views) > KEPT_VIEWS:
            del self._views[next(iter(self._views))]
        return view

    def entities_of(self, memory: Memory, viewer: Viewer) -> list[tuple[str, str, str]]:
        """The key, name and role of what a memory mentions. An ended memory lists only current entities."""
        if not memory.content.mentions:
            return []
        now = clock.now()
        view = self.view(viewer, now)
        entry = self._postings.entries.get(memory.key)
        found: dict[str, tuple[str, str, str]] = {}
        for spelling, _, role, _, _ in (entry if entry and entry.memory is memory else entry_of(memory)).uses:
            if role in CONTACT_ROLES:
                continue
            if entity := view.entity(spelling.key):
                found.setdefault(entity.key, (entity.key, entity.name, role))
            elif status_at(memory, now) == "active":  # A dry run's memory is not in the graph.
                found.setdefault(spelling.key, (spelling.key, spelling.text, role))
        return list(found.values())

    def expand(self, seeds: Mapping[str, float], hops: int, viewer: Viewer, now: datetime) -> dict[str, float]:
        """Scores for the memories within `hops` of the seeds, where that is more than they have as seeds."""
        return spread(self.view(viewer, now), seeds, hops)

    def dump(self) -> bytes:
        return pack(self._postings.dump(), self._edges)

    def restore(self, data: memoryview) -> None:
        postings, self._edges = unpack(data, type=tuple[memoryview, dict[str, ManualEdge]])
        self._postings.restore(postings)

    def _put(self, key: str, memory: Memory | None, read: Callable[[str], names.Spelling]) -> None:
        postings, entries = self._postings, self._postings.entries
        renamed = postings.count_roles(entries[key].memory, -1) if key in entries else []
        renamed += postings.count_roles(memory, +1) if memory else []
        for changed, now in (
            {other: entries[other].memory for other in renamed if other != key} | {key: memory}
        ).items():
            self._replace(entries.get(changed), entry_of(now, read, postings.shared_in(now)) if now else None)

    def _replace(self, former: GraphEntry | None, entry: GraphEntry | None) -> None:
        if former:
            self._postings.remove(former)
        if entry:
            self._postings.add(entry)
        for changed in (former, entry):
            if changed and self._views:
                cited = any(edge.evidence == changed.memory.key for edge in self._edges.values())
                self._views = {
                    key: view for key, view in self._views.items() if not cited and view.stays_valid_after(changed)
                }
