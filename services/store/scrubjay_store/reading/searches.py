"""Search and context: whose memories to read, and with which agent's defaults."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from scrubjay.faults import Forbidden
from scrubjay.schemas.memories import Memory
from scrubjay.schemas.recall import Context, ContextRequest, Found, RecallOptions, Search, Tuning
from scrubjay_store.adapters.mongo import agents
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock, records
from scrubjay_store.domain.access import Access
from scrubjay_store.index.cache import CachedUser, UserCache
from scrubjay_store.reading.recall import Recall
from scrubjay_store.reading.replies import memory_view

Options = TypeVar("Options", bound=RecallOptions)


@dataclass
class Searches:
    db: Database
    cache: UserCache
    recall: Recall

    async def search(self, access: Access, request: Search) -> bytes:
        """A `Found`, as JSON."""
        request, viewer = await self._tuned(access, request), access.viewer(request)
        return msgspec.json.encode(await self.recall.search(self._replicas(access, request), request, viewer))

    async def search_among(self, access: Access, request: Search, wanted: Callable[[Memory], bool]) -> Found:
        """`wanted` is one more filter, on memories as callers see them."""
        request, viewer, now = await self._tuned(access, request), access.viewer(request), clock.now()
        loading = asyncio.ensure_future(self._replicas(access, request))
        cached_users = await loading

        def keep(memory: records.Memory) -> bool:
            holder = next(cached for cached in cached_users if cached.memories.get(memory.key) is memory)
            return wanted(memory_view(holder, memory, viewer, now))

        return Found.model_validate(await self.recall.search(loading, request, viewer, keep))

    async def context(self, access: Access, request: ContextRequest) -> Context:
        request, viewer = await self._tuned(access, request), access.viewer(request)
        return await self.recall.context(self._replicas(access, request), request, viewer)

    async def tuning(self, access: Access, agent_id: str) -> Tuning:
        return await agents.tuning(self.db, agents.key_of(access.tenant, access.agent(agent_id)))

    async def tune(self, access: Access, agent_id: str, tuning: Tuning) -> Tuning:
        """Sets the fields given. They hold for all of a tenant's users, so a key bound to one can't."""
        access.to_write()
        if access.key.user_id is not None:
            raise Forbidden("Tuning holds for every user, so it needs a key that is bound to no user.")
        await agents.tune(self.db, agents.key_of(access.tenant, access.agent(agent_id)), tuning)
        return await self.tuning(access, agent_id)

    async def _tuned(self, access: Access, request: Options) -> Options:
        if (agent_id := access.agent(request.agent_id)) is None:
            return request
        defaults = (await self.tuning(access, agent_id)).model_dump()
        return request.model_copy(
            update={name: value for name, value in defaults.items() if getattr(request, name) is None}
        )

    async def _replicas(self, access: Access, request: RecallOptions) -> list[CachedUser]:
        if not request.also:
            return [await self.cache.of(access, request.user_id)]
        users = dict.fromkeys([request.user_id, *request.also])
        for user_id in users:
            access.to_read(user_id)
        return await asyncio.gather(*(self.cache.of(access, user_id) for user_id in users))
