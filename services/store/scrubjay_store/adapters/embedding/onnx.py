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

from scrubjay_store.adapters.embedding.embedder import Meaning, Vectors, unit

Inputs = dict[str, NDArray[np.int64]]

MAX_TOKENS = 256
BATCH_TOKENS = MAX_TOKENS
"""Small batches stay in the processor's cache, and a live message waits for one of them, not for a whole import."""
MOST_PADDING = 4
"""In tokens. A call of its own costs a text about ten, to read the weights."""
THREADS = 2
"""Without VNNI instructions, embedding takes three times as long as extraction, and one thread would set the pace."""


class OnnxBackend:
    def __init__(self, folder: Path) -> None:
        # It makes a device id and a queue of uploads as it is imported, before any call could turn that off.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # The vectors come as close to the full model's with it as without.
        options.add_session_config_entry("optimization.enable_gelu_approximation", "1")
        self._session = onnxruntime.InferenceSession(
            folder / "onnx" / "model_quantized.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # The published tokenizer cuts and pads every text to 128 tokens.
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.no_padding()
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="embed")
        self._query_thread = ThreadPoolExecutor(1, thread_name_prefix="query")

    async def embed(self, texts: Sequence[str]) -> Vectors:
        tokens = await asyncio.to_thread(lambda: {text: self._tokenizer.encode(text).ids for text in texts})
        waiting = batches({text: len(ids) for text, ids in tokens.items()})
        found: dict[str, Vectors] = {}

        async def take_turns() -> None:
            for batch in waiting:
                inputs = _inputs([tokens[text] for text in batch])
                means = await asyncio.get_running_loop().run_in_executor(self._threads, self._means, inputs)
                found.update(zip(batch, means, strict=True))

        await asyncio.gather(*(take_turns() for _ in range(THREADS)))
        return np.array([found[text] for text in texts])

    def meaning(self, text: str) -> asyncio.Future[Meaning]:
        """Only the model's part goes to a thread. Python there would just take turns with the event loop's."""
        encoding = self._tokenizer.encode(text)
        offsets, word_ids = encoding.offsets, encoding.word_ids
        starts = [at for at in range(1, len(word_ids)) if word_ids[at] != word_ids[at - 1]]
        words = [text[offsets[start][0] : offsets[end - 1][1]] for start, end in pairwise(starts)]
        inputs = _inputs([encoding.ids])
        return asyncio.get_running_loop().run_in_executor(self._query_thread, self._meaning, inputs, words, starts)

    def token_vectors(self, text: str) -> Vectors:
        """Blocks. The text runs alone, since rounding to int8 lets a batch sway its members."""
        vectors: Vectors = self._run(_inputs([self._tokenizer.encode(text).ids]))[0]
        return vectors

    def _meaning(self, inputs: Inputs, words: list[str], starts: list[int]) -> Meaning:
        """A text's vector is the mean of its tokens', so each word's comes at no further cost."""
        states = self._run(inputs)[0]
        sums = np.add.reduceat(states, [0, *starts])
        sums[0] = sums.sum(axis=0)
        whole, *units = unit(sums)
        return Meaning(whole, dict(zip(words, units, strict=False)))

    def _means(self, inputs: Inputs) -> Vectors:
        return unit(self._run(inputs).sum(axis=1, where=inputs["attention_mask"][:, :, None] == 1))

    def _run(self, inputs: Inputs) -> Vectors:
        """A vector for each token."""
        states: Vectors = self._session.run(["last_hidden_state"], inputs)[0]
        return states


def _inputs(batch: list[list[int]]) -> Inputs:
    """The longest comes first. Padding repeats the closing token, which sways the rounding to int8 least."""
    ids = np.array([tokens + tokens[-1:] * (len(batch[0]) - len(tokens)) for tokens in batch], np.int64)
    mask = np.array([[1] * len(tokens) + [0] * (len(batch[0]) - len(tokens)) for tokens in batch], np.int64)
    return {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros(ids.shape, np.int64)}


def batches(lengths: dict[str, int]) -> Iterator[list[str]]:
    """Texts of about one length. Longest first, so the threads end together."""
    batch: list[str] = []
    for text in sorted(lengths, key=lengths.__getitem__, reverse=True):
        longest = lengths[batch[0] if batch else text]
        if longest - lengths[text] > MOST_PADDING or (len(batch) + 1) * longest > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch
