"""One user's graph, kept in step with their records."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import cache

from cachetools import LRUCache

from scrubjay_store.fading import status_at
from scrubjay_store.graph import names
from scrubjay_store.graph.postings import CONTACT_ROLES, Postings, entry_of
from scrubjay_store.graph.spread import spread
from scrubjay_store.graph.view import View
from scrubjay_store.records import Memory, Tie
from scrubjay_store.viewer import Viewer

KEPT_VIEWS = 4


class EntityGraph:
    def __init__(self) -> None:
        self._postings = Postings()
        self._ties: dict[str, Tie] = {}
        self._views: LRUCache[Viewer, View] = LRUCache(KEPT_VIEWS)

    def put_memories(self, records: Iterable[Memory]) -> None:
        read = cache(names.read)
        for memory in records:
            self.drop_memories([memory.key])
            if memory.status == "active":
                self._postings.add(entry_of(memory, read))

    def drop_memories(self, keys: Iterable[str]) -> None:
        for key in keys:
            self._postings.remove(key)
            self._forget_views()

    def put_ties(self, records: Iterable[Tie]) -> None:
        for tie in records:
            self.drop_ties([tie.key])
            self._ties[tie.key] = tie
            self._postings.count_tie(tie, +1)

    def drop_ties(self, keys: Iterable[str]) -> None:
        for key in keys:
            if tie := self._ties.pop(key, None):
                self._postings.count_tie(tie, -1)
            self._forget_views()

    def view(self, viewer: Viewer, now: datetime) -> View:
        """Good until the next write, so not to be held across an `await`."""
        view = self._views.get(viewer)
        if view is None or not view.since <= now < view.until:
            view = self._views[viewer] = View(self._postings, viewer, now)
        return view

    def entities_of(self, memory: Memory, viewer: Viewer) -> list[tuple[str, str, str]]:
        """The key, name and role of what a memory mentions. One that is over lists only what is still in the graph."""
        if not memory.content.mentions:
            return []
        now = datetime.now(UTC)
        view = self.view(viewer, now)
        entry = self._postings.entries.get(memory.key)
        found: dict[str, tuple[str, str, str]] = {}
        for spelling, _, role, _ in (entry if entry and entry.memory is memory else entry_of(memory)).uses:
            if role in CONTACT_ROLES or spelling.key == names.SELF_KEY:
                continue
            if entity := view.entity(spelling.key):
                found.setdefault(entity.key, (entity.key, entity.name, role))
            elif status_at(memory, now) == "active":  # A dry run's, which is not stored.
                found.setdefault(spelling.key, (spelling.key, spelling.text, role))
        return list(found.values())

    def expand(
        self, query: str, seeds: Mapping[str, float], hops: int, viewer: Viewer, now: datetime
    ) -> dict[str, float]:
        """Scores for the memories within `hops` of the seeds, where that is more than they have as seeds."""
        return spread(self.view(viewer, now), query, seeds, hops)

    def _forget_views(self) -> None:
        if self._views:
            self._views.clear()
