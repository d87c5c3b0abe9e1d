"""Reads a sentence in any language of the multilingual model, by a head on its vector."""

from pathlib import Path

import numpy as np

from scrubjay_store.adapters.embedding.multilingual import multilingual_model_in

RULES = ("profile", "preference", "fact", "sentiment", "command")
SLOTS = {"name": "name", "home": "lives_in", "job": "works_as", "employer": "works_at"}
"""The profile facts of which a later one replaces the earlier, with the predicate that English gives each."""
LABELS = (*RULES, *SLOTS, "task", "chatter", "elsewhere")


class ForeignModel:
    def __init__(self, base: Path, weights: Path) -> None:
        self._model = multilingual_model_in(base)
        with np.load(weights / "foreign.npz") as stored:
            self._head = {name: tensor.astype(np.float32) for name, tensor in stored.items()}

    def chances(self, sentence: str) -> dict[str, float]:
        head = self._head
        features = np.maximum(head["0.weight"] @ self._model.vector(sentence) + head["0.bias"], 0)
        logits = head["2.weight"] @ features + head["2.bias"]
        odds = np.exp(logits - logits.max())
        return dict(zip(LABELS, (odds / odds.sum()).tolist(), strict=True))
