"""Two small networks on an encoder's vectors, with an output for each category. training/categories makes them."""

from pathlib import Path

import numpy as np

from scrubjay_store.adapters.embedding.embedder import Vectors, unit
from scrubjay_store.judging.categories.encoders import Encoder

NAMES = ("health", "sexuality", "religion", "politics", "ethnicity", "finance", "criminal", "contact", "instructions")


class Heads:
    def __init__(self, encoder: Encoder, weights: Path) -> None:
        self.encoder = encoder
        with np.load(weights) as stored:
            self._weights = {name: tensor.astype(np.float32) for name, tensor in stored.items()}

    def scores(self, text: str) -> Vectors:
        """The log-odds of each category. The strongest window counts, so more text can't dilute it."""
        return np.max([self._of_window(parts) for parts in self.encoder.parts(text)], axis=0)

    def _of_window(self, parts: Vectors) -> Vectors:
        """One head looks for a telling word, and one at the whole. They err in different places."""
        return (self._head("parts", parts) + self._head("whole", unit(parts.sum(axis=0, keepdims=True)))) / 2

    def _head(self, name: str, rows: Vectors) -> Vectors:
        first, first_bias, second, second_bias = (
            self._weights[f"{name}.{layer}.{kind}"] for layer in ("features", "scores") for kind in ("weight", "bias")
        )
        return second @ np.maximum(rows @ first.T + first_bias, 0).max(axis=0) + second_bias
