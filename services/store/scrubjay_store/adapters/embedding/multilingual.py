"""paraphrase-multilingual-MiniLM-L12-v2 on ONNX Runtime, quantised to int8 as it is loaded."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scrubjay_store.adapters.embedding.embedder import Meaning, Vectors
from scrubjay_store.adapters.model_threads import ModelThreads
from scrubjay_store.adapters.onnx_session import Session, quantised

GRAPH = Path(__file__).with_suffix(".onnx")
NOISE = 0.03


class MultilingualModel:
    def __init__(self, folder: Path) -> None:
        # Mapped, so that only the words in use take memory, and processes share them.
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        tensors: dict[str, NDArray[Any]] = {}
        with np.load(folder / "layers.npz") as stored:
            for name in stored:
                tensor = stored[name].astype(np.float32)
                tensors |= quantised(name, tensor) if tensor.ndim == 2 and "encoder" in name else {name: tensor}
        self._places = tensors.pop("places")
        self._tokenizer.enable_truncation(len(self._places))
        self._session = Session(GRAPH, tensors)

    def vector(self, text: str) -> Vectors:
        pieces = self._tokenizer.encode(text).ids
        mean = self._session.run(self._words[pieces] + self._places[: len(pieces)])
        return np.asarray(mean / np.linalg.norm(mean))


multilingual_model_in = cache(MultilingualModel)
"""The embedder and the screen share one."""


class MultilingualBackend:
    def __init__(self, folder: Path) -> None:
        self._model = multilingual_model_in(folder)
        self._threads = ModelThreads("embed")
        self._query_thread = ThreadPoolExecutor(1, thread_name_prefix="query")

    async def embed(self, texts: Sequence[str]) -> Vectors:
        found = await self._threads.map(self._model.vector, texts)
        return np.array([found[text] for text in texts])

    def meaning(self, text: str) -> asyncio.Future[Meaning]:
        return asyncio.get_running_loop().run_in_executor(
            self._query_thread, lambda: Meaning(self._model.vector(text), noise=NOISE)
        )
