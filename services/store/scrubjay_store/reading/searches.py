"""Search and context: the agent's defaults are applied, the best is recalled, and the reply is put together."""

from collections.abc import Set
from dataclasses import dataclass
from typing import TypeVar

from scrubjay.faults import Forbidden
from scrubjay.schemas.recall import SEARCH_DEPTH, Context, ContextRequest, RecallOptions, Search, Tuning
from scrubjay_store.adapters.mongo import agents
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.access import Access
from scrubjay_store.index.ranking.rank import Hit
from scrubjay_store.reading.context.compose import compose, results_for
from scrubjay_store.reading.finder import Finder, Finds, Keep, Recalled
from scrubjay_store.reading.recall import TOP_K, Recall
from scrubjay_store.reading.replies import Fields, memory_fields, said_fields

Options = TypeVar("Options", bound=RecallOptions)


@dataclass
class Searches:
    db: Database
    recall: Recall

    async def search(self, access: Access, request: Search, keep: Keep | None = None) -> Fields:
        """The fields of a `Found`. `keep` is one more filter on memories."""
        tuned = await self._tuned(access, request)
        found = await self.recall.find(access, request.query, tuned, keep)
        if request.page > 1:
            # The order varies with how many are asked for. So all later pages are cut from one deep search.
            deep = tuned.model_copy(update={"top_k": SEARCH_DEPTH, "rerank": False})
            first, found = found, await self.recall.find(access, request.query, deep, keep)
            found.memories = _later_page(found.memories, first.memories, tuned)
            found.messages = _later_page(found.messages, first.messages, tuned)
        return {
            "memories": [_memory_hit(*find) for find in found.memories],
            "messages": [_message_hit(*find) for find in found.messages],
            "warnings": found.warnings,
        }

    async def context(self, access: Access, request: ContextRequest) -> Context:
        tuned = await self._tuned(access, request)
        current = tuned.model_copy(update={"mode": "active", "top_k": tuned.top_k or results_for(request.max_tokens)})
        found = await self.recall.find(access, request.query or "", current, follows_tense=True)
        if request.in_prompt:
            _leave_out(found, set(request.in_prompt))
        return compose(found, current)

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


def _later_page(deep: Finds, first_page: Finds, request: Search) -> Finds:
    shown, size = {(finder.cached.space.id, hit.key) for finder, hit in first_page}, request.top_k or TOP_K
    rest = [(finder, hit) for finder, hit in deep if (finder.cached.space.id, hit.key) not in shown]
    return rest[(request.page - 2) * size :][:size]


def _leave_out(found: Recalled, texts: Set[str]) -> None:
    def is_held(finder: Finder, message_key: str) -> bool:
        message = finder.cached.messages.get(message_key)
        return message is not None and message.text in texts

    found.messages = [(finder, hit) for finder, hit in found.messages if not is_held(finder, hit.key)]
    found.memories = [
        (finder, hit)
        for finder, hit in found.memories
        if (memory := finder.cached.memories[hit.key]).edits or not is_held(finder, memory.sources[0].message)
    ]


def _memory_hit(finder: Finder, hit: Hit) -> Fields:
    fields = memory_fields(finder.cached, finder.cached.memories[hit.key], finder.viewer, finder.clock)
    return fields | {"score": hit.score, "explain": hit.shares}


def _message_hit(finder: Finder, hit: Hit) -> Fields:
    message = finder.cached.messages[hit.key]
    found = {"score": hit.score, "outdated": finder.is_outdated(message), "explain": hit.shares}
    return said_fields(finder.cached.space, message) | found
