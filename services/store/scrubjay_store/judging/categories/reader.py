"""The second opinion on English: the judge's base model, with weights of its own. training/categories makes them."""

from pathlib import Path

import numpy as np

from scrubjay_store.adapters.embedding.embedder import Vectors
from scrubjay_store.adapters.onnx_session import Session
from scrubjay_store.judging.categories.encoders import EnglishEncoder, windows
from scrubjay_store.judging.cross_encoder import with_heads
from scrubjay_store.judging.pieces import MAX_PIECES, SEPARATOR, START, Pieces

LAYERS, FEATURES = 10, 64
LEAST_WINDOW = 3


class Reader:
    def __init__(self, pieces: Pieces, base: Path, weights: Path) -> None:
        self._session = Session(weights / "reader.onnx", with_heads(base, weights / "reader.npz", LAYERS))
        self._pieces = pieces

    def scores(self, text: str) -> Vectors:
        """The log-odds of each category, in the window where they are highest."""
        found = (self._session.run(self._pieces.vectors[window]) for window in windows_of_pieces(self._pieces, text))
        return np.max(list(found), axis=0)


def windows_of_pieces(pieces: Pieces, text: str, size: int = EnglishEncoder.WINDOW) -> list[list[int]]:
    """Digits and rare words take many pieces, so a window that the model would cut short is divided again."""
    found = []
    for window in windows(text, size):
        cut = pieces.of(window)
        if len(cut) == MAX_PIECES and size > LEAST_WINDOW:
            found += windows_of_pieces(pieces, window, size // 2)
        else:
            found.append([START, *cut, SEPARATOR])
    return found
