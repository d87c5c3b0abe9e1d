"""The model that reads an English candidate: the first layers of the judge's base model, with weights of its own."""

from pathlib import Path

import numpy as np

from scrubjay_store.adapters.onnx_session import Session
from scrubjay_store.judging.cross_encoder import with_heads
from scrubjay_store.judging.pieces import SEPARATOR, START, Pieces

LABELS = ("kept", "profile", "command", "task", "chatter", "elsewhere")
LAYERS, FEATURES = 10, 64
LEAST_NEEDED = 0.3
"""Against less, the first head would keep what it merely leans towards."""


class EnglishModel:
    def __init__(self, pieces: Pieces, base: Path, weights: Path) -> None:
        self._session = Session(weights / "english.onnx", with_heads(base, weights / "english.npz", LAYERS))
        self._pieces = pieces

    def chances(self, fact: str, needed: float) -> dict[str, float]:
        """The nearer its chance of being worth keeping is to the `needed` one, the more layers read it."""
        words = self._pieces.vectors[pieces_of(self._pieces, fact)]
        chances = self._session.run(words, needed=np.array([max(needed, LEAST_NEEDED)], np.float32))
        return dict(zip(LABELS, chances.tolist(), strict=True))


def pieces_of(pieces: Pieces, fact: str) -> list[int]:
    return [START, *pieces.of(fact), SEPARATOR]
