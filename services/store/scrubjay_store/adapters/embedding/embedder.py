"""What gets embedded, whichever model does it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from scrubjay.faults import Unavailable
from scrubjay.schemas.common import Role
from scrubjay_store.adapters.embedding.passages import opening, passages
from scrubjay_store.domain.records import Embedding

Vectors = NDArray[np.float32]

QUERY_CHARACTERS = 500


class EndpointDown(Unavailable):
    """A model's endpoint is down. Writes wait for it; a search does without it and says so."""


@dataclass(frozen=True, slots=True)
class Meaning:
    """A query's unit vector, and one for each of its words if the model gives those."""

    whole: Vectors
    words: dict[str, Vectors] = field(default_factory=dict)
    noise: float = 0
    """How much nearer unrelated texts come by chance than in the default model, to which thresholds are fitted."""


class Backend(Protocol):
    async def embed(self, texts: Sequence[str]) -> Vectors:
        """A unit vector for each of one or more texts, without blocking the event loop."""


@runtime_checkable
class QueryBackend(Protocol):
    """A backend that treats a query in its own way."""

    def meaning(self, text: str) -> asyncio.Future[Meaning]: ...


class Reranker(Protocol):
    async def scores(self, query: str, texts: Sequence[str]) -> Sequence[float]:
        """How well each of one or more texts answers the query, in [0, 1]. May raise `EndpointDown`."""


class Embedder:
    def __init__(self, model: str, backend: Backend) -> None:
        self.model = model
        self._backend = backend
        self._for_queries = backend if isinstance(backend, QueryBackend) else None

    def made(self, embedding: Embedding | None) -> bool:
        return embedding is not None and embedding.model == self.model

    async def facts(self, texts: Sequence[str]) -> list[Embedding]:
        return await self._embed([[text] for text in texts])

    async def messages_and_facts(
        self, turns: Sequence[tuple[Role, str]], facts: Sequence[str]
    ) -> tuple[list[Embedding], list[Embedding]]:
        """An assistant writes most of a chat's words and opens with its subject, so the rest is left to keywords."""
        groups = [passages(text) if role == "user" else [opening(text)] for role, text in turns]
        found = await self._embed(groups + [[fact] for fact in facts])
        return found[: len(turns)], found[len(turns) :]

    def query(self, text: str) -> asyncio.Future[Meaning]:
        """Starts at once. A long query is mostly pasted matter, and what it asks stands at one end of that."""
        if len(text) > QUERY_CHARACTERS:
            text = f"{text[: QUERY_CHARACTERS // 2]} {text[-QUERY_CHARACTERS // 2 :]}"
        return self._for_queries.meaning(text) if self._for_queries else asyncio.ensure_future(self._whole(text))

    async def _whole(self, text: str) -> Meaning:
        return Meaning((await self._backend.embed([text]))[0])

    async def _embed(self, groups: list[list[str]]) -> list[Embedding]:
        if not groups:
            return []
        rows = (await self._backend.embed([text for group in groups for text in group])).astype("<f2")
        bounds = pairwise(accumulate(map(len, groups), initial=0))
        return [Embedding(self.model, rows.shape[1], rows[start:end].tobytes()) for start, end in bounds]


def vectors(embedding: Embedding) -> Vectors:
    return np.frombuffer(embedding.data, "<f2").reshape(-1, embedding.dimensions).astype(np.float32)


def unit(rows: Vectors) -> Vectors:
    return np.asarray(rows / np.sqrt(np.vecdot(rows, rows))[:, None])
