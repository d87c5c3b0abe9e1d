"""Any sentence-transformers model, by name or folder. PyTorch is imported only when one is loaded."""

import asyncio
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import numpy as np

from scrubjay.faults import Misconfigured
from scrubjay_store.adapters.embedding.embedder import EndpointDown, Vectors

BATCH = 16
"""A large job gives the thread up after each batch, so that a live message or query doesn't wait for all of it."""
RERANK_MAX_TOKENS = 256
DEFAULT_CROSS_ENCODER = "cross-encoder/ms-marco-MiniLM-L6-v2"
REVISIONS = {DEFAULT_CROSS_ENCODER: "233902d25c440f23af6f7d6e94d2946bac0bee0a"}


class SentenceTransformerBackend:
    def __init__(self, name: str) -> None:
        self._model = _load("SentenceTransformer", name)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="embed")

    async def embed(self, texts: Sequence[str]) -> Vectors:
        # Texts of like length need little padding.
        distinct = sorted(set(texts), key=len)
        found: dict[str, Vectors] = {}
        for start in range(0, len(distinct), BATCH):
            batch = distinct[start : start + BATCH]
            rows = await asyncio.get_running_loop().run_in_executor(self._thread, self._encode, batch)
            found.update(zip(batch, rows, strict=True))
        return np.array([found[text] for text in texts], np.float32)

    def _encode(self, texts: list[str]) -> Any:
        return self._model.encode(texts, normalize_embeddings=True, show_progress_bar=False)


class CrossEncoderReranker:
    def __init__(self, name: str) -> None:
        self._name = name
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="rerank")

    async def scores(self, query: str, texts: Sequence[str]) -> Sequence[float]:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, self._predict, query, texts)
        except Misconfigured as error:
            raise EndpointDown(str(error)) from error

    @cached_property
    def _model(self) -> Any:
        """Loaded by the first search that asks to rerank: a gateway that never does is spared PyTorch's memory."""
        return _load("CrossEncoder", self._name, max_length=RERANK_MAX_TOKENS)

    def _predict(self, query: str, texts: Sequence[str]) -> list[float]:
        logits = self._model.predict(
            [(query, text) for text in texts],
            batch_size=BATCH,
            activation_fn=lambda logits: logits,
            show_progress_bar=False,
        )
        return [float(score) for score in 1 / (1 + np.exp(-logits.astype(np.float64)))]


def _load(kind: str, name: str, **options: Any) -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # A bar would break the log's JSON lines.
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    import sentence_transformers

    try:
        return getattr(sentence_transformers, kind)(name, revision=REVISIONS.get(name), **options)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise Misconfigured(f"Could not load the model {name}: {cause}") from error
