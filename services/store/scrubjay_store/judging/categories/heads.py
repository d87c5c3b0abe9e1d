"""A small network on an encoder's vectors, with an output for each category. training/categories makes its weights."""

from pathlib import Path

import numpy as np

from scrubjay_store.adapters.embedding.embedder import Vectors
from scrubjay_store.judging.categories.encoders import Encoder

NAMES = ("health", "sexuality", "religion", "politics", "ethnicity", "finance", "criminal", "contact", "instructions")


class Heads:
    def __init__(self, encoder: Encoder, weights: Path) -> None:
        self.encoder = encoder
        with np.load(weights) as stored:
            self._weights = {name: tensor.astype(np.float32) for name, tensor in stored.items()}

    def touched(self, text: str) -> set[str]:
        return {name for name, score in zip(NAMES, self.scores(text), strict=True) if score > 0}

    def scores(self, text: str) -> Vectors:
        """Above zero where a category is touched. The strongest window counts, so more text can't dilute it."""
        return np.max([self._of_window(parts) for parts in self.encoder.parts(text)], axis=0)

    def _of_window(self, parts: Vectors) -> Vectors:
        weights = self._weights
        features = np.maximum(parts @ weights["features.weight"].T + weights["features.bias"], 0).max(axis=0)
        return weights["scores.weight"] @ features + weights["scores.bias"]
