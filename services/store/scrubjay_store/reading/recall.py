"""From a query to the best memories and messages of one or more users."""

import asyncio
from collections.abc import Awaitable

from cachetools import LRUCache

from scrubjay.english.small_talk import is_small_talk
from scrubjay.schemas.recall import RecallOptions
from scrubjay_store.adapters.embedding import Embedder, EndpointDown, Meaning
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.index.cache import UserCache
from scrubjay_store.index.query import Query, read_query
from scrubjay_store.index.speakers import as_said
from scrubjay_store.reading.finder import Finder, Keep, Recalled, best_of
from scrubjay_store.reading.reranking import RERANKED, Reranking

TOP_K = 10


class Recall:
    def __init__(self, cache: UserCache, embedder: Embedder, reranking: Reranking) -> None:
        self._cache, self._embedder, self._reranking = cache, embedder, reranking
        # A query is embedded before its user is loaded, on the guess that the speakers are those of last time.
        self._speakers: LRUCache[str, set[str]] = LRUCache(10_000)

    async def find(
        self,
        access: Access,
        text: str,
        options: RecallOptions,
        keep: Keep | None = None,
        *,
        follows_tense: bool = False,
    ) -> Recalled:
        """`keep` is one more filter on memories."""
        if is_small_talk(text):
            return Recalled(await self._finders(access, options, keep, follows_tense))

        guess, _ = as_said(text, self._speakers.get(options.user_id, ()))
        embedding = self._embedder.query(guess)
        try:
            finders = await self._finders(access, options, keep, follows_tense)
            query = self._read_query(text, options, finders)
            scans = [finder.begin(query) for finder in finders]
            meaning = await _unless_down(embedding)
        finally:
            embedding.cancel()
        if meaning is not None and query.text != guess:
            meaning = await _unless_down(self._embedder.query(query.text))

        found = Recalled(finders, query, meaning)
        if meaning is None:
            found.warnings.append("The embedding endpoint is down, so this search went by keywords alone")
        top_k = options.top_k or TOP_K
        count = max(top_k, RERANKED) if options.rerank else top_k
        for finder, begun in zip(finders, scans, strict=True):
            memories, messages = finder.find(begun, meaning, count)
            found.memories = best_of([*found.memories, *((finder, hit) for hit in memories)], count)
            found.messages = best_of([*found.messages, *((finder, hit) for hit in messages)], count)
        if options.rerank:
            await self._reranking.apply(text, found)
        found.memories, found.messages = (
            [(finder, hit) for finder, hit in best_of(finds, top_k) if hit.score >= (options.min_score or 0)]
            for finds in (found.memories, found.messages)
        )
        return found

    async def _finders(
        self, access: Access, options: RecallOptions, keep: Keep | None, follows_tense: bool
    ) -> list[Finder]:
        users, viewer = dict.fromkeys([options.user_id, *options.also]), access.viewer(options)
        for user_id in users:
            access.to_read(user_id)
        loads = [self._cache.of(access, user_id) for user_id in users]
        # `gather` makes tasks, which the usual search of one user can do without.
        cached_users = await asyncio.gather(*loads) if options.also else [await loads[0]]
        return [Finder(cached, options, viewer, clock.now(), keep, follows_tense) for cached in cached_users]

    def _read_query(self, text: str, options: RecallOptions, finders: list[Finder]) -> Query:
        speakers = {name for finder in finders for name in finder.cached.index.speakers_for(finder.viewer)}
        self._speakers[options.user_id] = speakers
        return read_query(text, speakers, options.now or clock.now())


async def _unless_down(embedding: Awaitable[Meaning]) -> Meaning | None:
    try:
        return await embedding
    except EndpointDown:
        return None
