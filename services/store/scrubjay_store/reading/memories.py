"""Lists of memories, one memory, and its history."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from numpy.typing import NDArray

from scrubjay.schemas import memories as api
from scrubjay.schemas.common import Asker, Page, Standing
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.records import Memory
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cache import UserCache
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.index.columns import Mask
from scrubjay_store.index.ranking import filters
from scrubjay_store.index.user_index import MemoryTable
from scrubjay_store.reading import paging
from scrubjay_store.reading.replies import memory_view

_RANKS: dict[str, Callable[[MemoryTable, datetime], NDArray[Any]]] = {
    "newest": lambda table, _: table.columns["moment"],
    "oldest": lambda table, _: -table.columns["moment"],
    "updated": lambda table, _: table.columns["updated"],
    "importance": lambda table, _: table.columns["importance"],
    "strength": lambda table, now: table.strengths(slice(None), now),
}


def listed(cached: CachedUser, wanted: api.Filters, standing: Standing | None, viewer: Viewer, now: datetime) -> Mask:
    table = cached.index.memories
    rows = table.visible(viewer) & filters.listed(cached.index, wanted, now)
    return rows & table.labelled("standing", standing) if standing else rows


@dataclass
class Memories:
    cache: UserCache

    async def page(self, access: Access, request: api.MemoryList) -> Page[api.Memory]:
        viewer, now = access.viewer(request), clock.now()
        cached = await self.cache.of(access, request.user_id)
        table = cached.index.memories
        rows = listed(cached, request, request.standing, viewer, now)

        def tiebreak(row: int) -> paging.SortKey:
            memory, sign = cached.memory_at(row), 1 if request.sort == "oldest" else -1
            return sign * memory.valid_from.timestamp(), sign * memory.turn[0], sign * memory.turn[1], memory.key

        def view(row: int) -> api.Memory:
            return memory_view(cached, cached.memory_at(row), viewer, now)

        return paging.ranked(_RANKS[request.sort](table, now), rows, request, tiebreak, view)

    async def get(self, access: Access, memory_id: str, asker: Asker) -> api.Memory:
        cached, viewer = await self.cache.holding(access, memory_id), access.viewer(asker)
        return memory_view(cached, cached.memory(memory_id, viewer), viewer, clock.now())

    async def history(self, access: Access, memory_id: str, asker: Asker) -> api.History:
        cached, viewer, now = await self.cache.holding(access, memory_id), access.viewer(asker), clock.now()
        memory = cached.memory(memory_id, viewer)
        versions = sorted(_chain(memory, cached), key=lambda m: (m.valid_from, m.valid_to is None, m.said_order))
        return api.History(
            versions=[memory_view(cached, m, viewer, now) for m in versions if viewer.sees(m.origin.audience)],
            edits=[api.EditRecord(at=e.at, changes=e.changes, previous_fact=e.previous_fact) for e in memory.edits],
        )


def _chain(memory: Memory, cached: CachedUser) -> list[Memory]:
    """Its slot's memories, and those that they replaced or were replaced by."""
    slots, memories = {memory.slot}, cached.memories
    joins = {(m.slot, memories[successor].slot) for m in memories.values() if (successor := cached.successor(m))}
    while reached := {slot for join in joins if slots.intersection(join) for slot in join} - slots:
        slots |= reached
    return [other for other in memories.values() if other.slot in slots]
