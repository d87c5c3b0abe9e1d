"""Erases every memory that a list's filters find."""

from contextlib import suppress
from dataclasses import dataclass

from scrubjay.faults import Invalid, NotFound
from scrubjay.schemas.policy import ErasedMemories, MemoryErasure
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.index.cache import UserCache
from scrubjay_store.reading.memories import listed
from scrubjay_store.writing.erasure.erase import Erasure

MAX_IDS = 1_000


@dataclass
class SelectedErasure:
    cache: UserCache
    erasure: Erasure

    async def erase(self, access: Access, request: MemoryErasure) -> ErasedMemories:
        """One memory at a time. If that is interrupted, calling again finishes it."""
        access.to_write(request.user_id)
        if request.category:
            raise Invalid("category: erasing by category needs the classifier, which is not installed")
        cached = await self.cache.of(access, request.user_id)
        rows = listed(cached, request, request.standing, access.viewer(request), clock.now()).nonzero()[0]
        ids = [cached.space.public(cached.memory_at(row).key) for row in rows.tolist()]
        for memory_id in () if request.dry_run else ids:
            # Erasing one memory takes with it those that stood in the same words.
            with suppress(NotFound):
                await self.erasure.memory(access, memory_id, request)
        return ErasedMemories(memories=len(ids), messages=0, memory_ids=ids[:MAX_IDS], dry_run=request.dry_run)
