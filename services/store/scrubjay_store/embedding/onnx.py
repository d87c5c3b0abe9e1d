"""The default model: all-MiniLM-L6-v2, quantised to int8, on ONNX Runtime."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scrubjay_store.embedding.embedder import Meaning, Vectors

Inputs = dict[str, NDArray[np.int64]]

MAX_TOKENS = 256
BATCH_TOKENS = 256
"""Small batches stay in the processor's cache and need little padding."""
CHARACTERS_A_TURN = 1_200
"""A large job gives the thread up this often, so that a live message doesn't wait for all of it."""


class OnnxBackend:
    def __init__(self, folder: Path) -> None:
        # It makes a device id and a queue of uploads as it is imported, before any call could turn that off.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            folder / "onnx" / "model_quantized.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # The published tokenizer cuts and pads every text to 128 tokens.
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.no_padding()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="embed")
        self._query_thread = ThreadPoolExecutor(1, thread_name_prefix="query")

    async def embed(self, texts: Sequence[str]) -> Vectors:
        found: dict[str, Vectors] = {}
        for turn in _groups({text: len(text) for text in texts}, CHARACTERS_A_TURN):
            found |= await asyncio.get_running_loop().run_in_executor(self._thread, self._encode, turn)
        return np.array([found[text] for text in texts])

    def meaning(self, text: str) -> asyncio.Future[Meaning]:
        """Only the model's part goes to a thread. Python there would just take turns with the event loop's."""
        encoding = self._tokenizer.encode(text)
        offsets, word_ids = encoding.offsets, encoding.word_ids
        starts = [at for at in range(1, len(word_ids)) if word_ids[at] != word_ids[at - 1]]
        words = [text[offsets[start][0] : offsets[end - 1][1]] for start, end in pairwise(starts)]
        inputs = _inputs([encoding.ids])
        return asyncio.get_running_loop().run_in_executor(self._query_thread, self._meaning, inputs, words, starts)

    def _meaning(self, inputs: Inputs, words: list[str], starts: list[int]) -> Meaning:
        """A text's vector is the mean of its tokens', so each word's comes at no further cost."""
        states = self._run(inputs)[0]
        sums = np.add.reduceat(states, [0, *starts])
        sums[0] = sums.sum(axis=0)
        whole, *units = _unit(sums)
        return Meaning(whole, dict(zip(words, units, strict=False)))

    def _encode(self, texts: list[str]) -> dict[str, Vectors]:
        tokens = {text: self._tokenizer.encode(text).ids for text in texts}
        found: dict[str, Vectors] = {}
        for batch in _groups({text: len(ids) for text, ids in tokens.items()}, BATCH_TOKENS):
            states = self._run(_inputs([tokens[text] for text in batch]))
            sums = [state[: len(tokens[text])].sum(axis=0) for text, state in zip(batch, states, strict=True)]
            found.update(zip(batch, _unit(np.array(sums)), strict=True))
        return found

    def _run(self, inputs: Inputs) -> Vectors:
        """A vector for each token."""
        states: Vectors = self._session.run(["last_hidden_state"], inputs)[0]
        return states


def _inputs(batch: list[list[int]]) -> Inputs:
    """The last text is the longest."""
    ids, mask, types = np.zeros((3, len(batch), len(batch[-1])), np.int64)
    for row, tokens in enumerate(batch):
        ids[row, : len(tokens)] = tokens
        mask[row, : len(tokens)] = 1
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": types}


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.sqrt(np.vecdot(vectors, vectors))[:, None])


def _groups(sizes: dict[str, int], budget: int) -> Iterator[list[str]]:
    """Texts of like size, smallest first, as many at a time as fit the budget when padded."""
    group: list[str] = []
    for text in sorted(sizes, key=sizes.__getitem__):
        if group and (len(group) + 1) * sizes[text] > budget:
            yield group
            group = []
        group.append(text)
    yield group
