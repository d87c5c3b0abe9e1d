"""A second opinion on the best finds, from a cross-encoder."""

import numpy as np

from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding import EndpointDown, load_reranker
from scrubjay_store.reading.finder import Finds, Recalled

RERANKED = 30
RERANKER_WEIGHT = 0.15
"""A reranker reads each text without the turns around it. Measured, a larger share finds less."""
NO_RERANKER = "`rerank` was ignored: it needs the `models` extra, or SCRUBJAY_RERANK_URL"


class Reranking:
    def __init__(self, settings: Settings) -> None:
        self._reranker = load_reranker(settings)

    async def apply(self, query: str, found: Recalled) -> None:
        if self._reranker is None:
            found.warnings.append(NO_RERANKER)
            return
        memories = (finder.cached.memories[hit.key] for finder, hit in found.memories)
        messages = (finder.cached.messages[hit.key] for finder, hit in found.messages)
        said = [(m.origin.speaker, m.content.fact) for m in memories] + [(m.origin.speaker, m.text) for m in messages]
        texts = [f"{speaker}: {text}" if speaker else text for speaker, text in said]
        try:
            scores = list(await self._reranker.scores(query, texts)) if texts else []
        except EndpointDown:
            found.warnings.append("The reranker is down, so these results are in their usual order")
        else:
            found.messages = _blend(found.messages, scores[len(found.memories) :])
            found.memories = _blend(found.memories, scores[: len(found.memories)])
        # Something may have been erased while the reranker worked.
        found.memories = [(finder, hit) for finder, hit in found.memories if hit.key in finder.cached.memories]
        found.messages = [(finder, hit) for finder, hit in found.messages if hit.key in finder.cached.messages]


def _blend(finds: Finds, scores: list[float]) -> Finds:
    """A cross-encoder gives even a relevant chat turn a tiny probability, so only their proportions count."""
    shares = np.array(scores) ** 0.25
    shares *= RERANKER_WEIGHT / (shares.max(initial=0) or 1)
    return [
        (finder, hit.blended(1 - RERANKER_WEIGHT, "rerank", share))
        for (finder, hit), share in zip(finds, shares.tolist(), strict=True)
    ]
