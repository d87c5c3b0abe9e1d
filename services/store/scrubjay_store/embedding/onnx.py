"""The default model: all-MiniLM-L6-v2, quantised to int8, on ONNX Runtime."""

import asyncio
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from scrubjay_store.embedding.embedder import Meaning, Vectors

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

    async def embed(self, texts: Sequence[str]) -> Vectors:
        found: dict[str, Vectors] = {}
        for turn in _groups({text: len(text) for text in texts}, CHARACTERS_A_TURN):
            found |= await asyncio.get_running_loop().run_in_executor(self._thread, self._encode, turn)
        return np.array([found[text] for text in texts])

    async def meaning(self, text: str) -> Meaning:
        """A text's vector is the mean of its tokens', so each word's comes at no further cost.

        A query is short, so this stays on the event loop: going to the thread and back would add half as much again.
        """
        encoding = self._tokenizer.encode(text)
        states = self._run([encoding.ids])[0]
        words, offsets, word_ids = {}, encoding.offsets, encoding.word_ids
        for _, places in groupby(range(1, len(states) - 1), word_ids.__getitem__):
            tokens = list(places)
            words[text[offsets[tokens[0]][0] : offsets[tokens[-1]][1]]] = states[tokens].sum(axis=0)
        whole, *units = _unit(np.array([states.sum(axis=0), *words.values()]))
        return Meaning(whole, dict(zip(words, units, strict=True)))

    def _encode(self, texts: list[str]) -> dict[str, Vectors]:
        tokens = {text: self._tokenizer.encode(text).ids for text in texts}
        found: dict[str, Vectors] = {}
        for batch in _groups({text: len(ids) for text, ids in tokens.items()}, BATCH_TOKENS):
            states = self._run([tokens[text] for text in batch])
            sums = [state[: len(tokens[text])].sum(axis=0) for text, state in zip(batch, states, strict=True)]
            found.update(zip(batch, _unit(np.array(sums)), strict=True))
        return found

    def _run(self, batch: list[list[int]]) -> Vectors:
        """A vector for each token. The last text is the longest."""
        ids = np.zeros((len(batch), len(batch[-1])), np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states: Vectors = self._session.run(["last_hidden_state"], inputs)[0]
        return states


def _unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _groups(sizes: dict[str, int], budget: int) -> Iterator[list[str]]:
    """Texts of like size, smallest first, as many at a time as fit the budget when padded."""
    group: list[str] = []
    for text in sorted(sizes, key=sizes.__getitem__):
        if group and (len(group) + 1) * sizes[text] > budget:
            yield group
            group = []
        group.append(text)
    yield group
