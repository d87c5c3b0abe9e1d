"""A cheap first look at a text, by which the few pairs worth judging are chosen.

A sketch is a weighted sum of word vectors, which says what the text is about, and a cue: how much an earlier text
sounds like something that can end, or a later one like a change. Two multiply to their likeness plus both cues.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from scrubjay_store.judging.pieces import MAX_CHARACTERS, START, Pieces

Side = Literal["earlier", "later"]

TOPIC_LENGTH = 250
CUE_UNIT = 64
MAX_INT8 = 127
_PUNCTUATION = re.compile(r"[^\w'’]")


class Sketcher:
    most = 3
    """A later text is paired with so many earlier ones at most."""

    def __init__(self, pieces: Pieces, weights: Path) -> None:
        self._pieces = pieces
        with np.load(weights / "sketches.npz") as stored:
            self._tables = {name: table.astype(np.float64) for name, table in stored.items()}
        self.threshold = int(self._tables["threshold"])

    def sketches(self, texts: Sequence[str], side: Side) -> NDArray[np.int8]:
        """The sums are of whole numbers that a float64 holds exactly, so no batch can round them differently."""
        weights, cues, projection = (self._tables[f"{side}.{name}"] for name in ("weights", "cues", "projection"))
        sums, cue = np.empty((len(texts), len(projection))), np.empty(len(texts))
        for row, text in enumerate(texts):
            pieces = np.array(sketched_pieces(self._pieces, text))
            sums[row] = weights[pieces] @ self._pieces.vectors[pieces]
            cue[row] = cues[pieces].sum() / len(pieces) ** 0.5
        topics = sums @ projection
        topics *= TOPIC_LENGTH / np.linalg.norm(topics, axis=1, keepdims=True).clip(1)
        # Each side's cue meets a constant in the other's sketch.
        tail = [MAX_INT8 * np.tanh(cue / CUE_UNIT), np.full(len(texts), MAX_INT8)]
        whole = np.column_stack([topics, *(tail if side == "earlier" else reversed(tail))])
        return np.rint(whole.clip(-MAX_INT8, MAX_INT8)).astype(np.int8)


@lru_cache(512)  # Each text of a batch is sketched for both sides.
def sketched_pieces(pieces: Pieces, text: str) -> list[int]:
    """In lower case and without punctuation, so that a word is the same wherever it stands, and never empty."""
    return [START, *pieces.of(_PUNCTUATION.sub(" ", text[:MAX_CHARACTERS].lower()))]
