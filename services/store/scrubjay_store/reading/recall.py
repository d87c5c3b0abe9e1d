"""Search and context over one or more users."""

from collections.abc import Awaitable
from dataclasses import dataclass, field

import numpy as np
from cachetools import LRUCache

from scrubjay.english.small_talk import is_small_talk
from scrubjay.schemas.recall import Context, ContextRequest, RecallOptions, Search
from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding import Embedder, EmbedderDown, Meaning, load_reranker
from scrubjay_store.domain import clock
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cache import CachedUser
from scrubjay_store.index.query import Query, in_first_person, read_query
from scrubjay_store.index.ranking.rank import Hit
from scrubjay_store.reading.context.compose import compose
from scrubjay_store.reading.finder import Finder, Finds, Keep, best_of
from scrubjay_store.reading.replies import Fields, memory_fields, said_fields

TOP_K = 10
RERANKED = 30
RERANKER_WEIGHT = 0.15
"""A reranker reads each text without the turns around it. Measured, a larger share finds less."""
NO_RERANKER = "`rerank` was ignored: it needs the `models` extra, or SCRUBJAY_RERANK_URL"


@dataclass
class _Recalled:
    finders: list[Finder] = field(default_factory=list)
    query: Query | None = None
    memories: Finds = field(default_factory=list)
    messages: Finds = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class Recall:
    def __init__(self, embedder: Embedder, settings: Settings) -> None:
        self._embedder = embedder
        self._reranker = load_reranker(settings)
        # A query is embedded before its user is loaded, on the guess that the speakers are those of last time.
        self._speakers: LRUCache[str, set[str]] = LRUCache(10_000)

    async def search(
        self, cached_users: Awaitable[list[CachedUser]], request: Search, viewer: Viewer, keep: Keep | None = None
    ) -> Fields:
        """The fields of a `Found`. `keep` is one more filter on memories."""
        found = await self._recall(cached_users, request.query, request, viewer, keep)
        return {
            "memories": [_memory_hit(*find) for find in found.memories],
            "messages": [_message_hit(*find) for find in found.messages],
            "warnings": found.warnings,
        }

    async def context(
        self, cached_users: Awaitable[list[CachedUser]], request: ContextRequest, viewer: Viewer
    ) -> Context:
        current = request.model_copy(update={"mode": "active"})
        found = await self._recall(cached_users, request.query or "", current, viewer)
        context = compose(found.finders, found.query, found.memories, found.messages, request.max_tokens)
        return context.model_copy(update={"warnings": found.warnings + context.warnings})

    async def _recall(
        self,
        loading: Awaitable[list[CachedUser]],
        text: str,
        options: RecallOptions,
        viewer: Viewer,
        keep: Keep | None = None,
    ) -> _Recalled:
        found, now = _Recalled(), clock.now()
        if is_small_talk(text):
            found.finders = [Finder(cached, options, viewer, now) for cached in await loading]
            return found

        guess = in_first_person(text, self._speakers.get(options.user_id, ()))
        embedding = self._embedder.query(guess)
        try:
            cached_users, found.query = await self._read(loading, text, options, viewer)
            found.finders = [Finder(cached, options, viewer, now, keep) for cached in cached_users]
            beginnings = [finder.begin(found.query) for finder in found.finders]
            meaning = await _unless_down(embedding)
        finally:
            embedding.cancel()
        if meaning is not None and found.query.text != guess:
            meaning = await _unless_down(self._embedder.query(found.query.text))
        if meaning is None:
            found.warnings.append("The embedding endpoint is down, so this search went by keywords alone")

        top_k = options.top_k or TOP_K
        count = max(top_k, RERANKED) if options.rerank else top_k
        for finder, begun in zip(found.finders, beginnings, strict=True):
            memories, messages = finder.find(begun, meaning, count)
            found.memories = best_of([*found.memories, *((finder, hit) for hit in memories)], count)
            found.messages = best_of([*found.messages, *((finder, hit) for hit in messages)], count)
        if options.rerank:
            await self._rerank(text, found)
        found.memories, found.messages = (
            [(finder, hit) for finder, hit in best_of(finds, top_k) if hit.score >= (options.min_score or 0)]
            for finds in (found.memories, found.messages)
        )
        return found

    async def _read(
        self, loading: Awaitable[list[CachedUser]], text: str, options: RecallOptions, viewer: Viewer
    ) -> tuple[list[CachedUser], Query]:
        cached_users = await loading
        speakers = set[str]().union(*(cached.index.speakers_for(viewer) for cached in cached_users))
        self._speakers[options.user_id] = speakers
        return cached_users, read_query(text, speakers, options.now or clock.now())

    async def _rerank(self, query: str, found: _Recalled) -> None:
        if self._reranker is None:
            found.warnings.append(NO_RERANKER)
            return
        memories = (finder.cached.memories[hit.key] for finder, hit in found.memories)
        messages = (finder.cached.messages[hit.key] for finder, hit in found.messages)
        said = [(m.origin.speaker, m.content.fact) for m in memories] + [(m.origin.speaker, m.text) for m in messages]
        texts = [f"{speaker}: {text}" if speaker else text for speaker, text in said]
        try:
            scores = list(await self._reranker.scores(query, texts)) if texts else []
        except EmbedderDown:
            found.warnings.append("The reranker is down, so these results are in their usual order")
        else:
            found.messages = _blend(found.messages, scores[len(found.memories) :])
            found.memories = _blend(found.memories, scores[: len(found.memories)])
        # Something may have been erased while the reranker worked.
        found.memories = [(finder, hit) for finder, hit in found.memories if hit.key in finder.cached.memories]
        found.messages = [(finder, hit) for finder, hit in found.messages if hit.key in finder.cached.messages]


async def _unless_down(embedding: Awaitable[Meaning]) -> Meaning | None:
    try:
        return await embedding
    except EmbedderDown:
        return None


def _blend(finds: Finds, scores: list[float]) -> Finds:
    """A cross-encoder gives even a relevant chat turn a tiny probability, so only their proportions count."""
    shares = np.array(scores) ** 0.25
    shares *= RERANKER_WEIGHT / (shares.max(initial=0) or 1)
    return [
        (finder, hit.blended(1 - RERANKER_WEIGHT, "rerank", share))
        for (finder, hit), share in zip(finds, shares.tolist(), strict=True)
    ]


def _memory_hit(finder: Finder, hit: Hit) -> Fields:
    fields = memory_fields(finder.cached, finder.cached.memories[hit.key], finder.viewer, finder.clock)
    return fields | {"score": hit.score, "explain": hit.shares}


def _message_hit(finder: Finder, hit: Hit) -> Fields:
    message = finder.cached.messages[hit.key]
    found = {"score": hit.score, "outdated": finder.is_outdated(message), "explain": hit.shares}
    return said_fields(finder.cached.space, message) | found
