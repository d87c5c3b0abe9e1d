"""A caller's own category, known by a few examples or words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scrubjay.english.language import is_foreign
from scrubjay_store.adapters.embedding.embedder import Vectors
from scrubjay_store.judging.categories.encoders import Encoder, stretches
from scrubjay_store.judging.categories.wordlists import Phrases, plain

WINDOW = 12
NEAR_THE_CENTRE = 0.3
NEAR_AN_EXAMPLE = 0.5
"""For examples that have little in common, and so a centre that is near to none of them."""


@dataclass(frozen=True)
class OwnCategory:
    name: str
    examples: Sequence[str] = ()
    words: Sequence[str] = ()
    """Without examples, these alone decide. With neither, the name is both."""


def meanings(encoder: Encoder, text: str) -> Vectors:
    """A row for each clause or so."""
    return np.array([encoder.vector(window) for window in stretches(text, WINDOW)])


class OwnMatcher:
    def __init__(self, name: str, examples: Sequence[str], words: Sequence[str]) -> None:
        topic = plain(name).replace("_", " ")
        self.name = name
        self.words = Phrases(words if words or examples else [topic], stemmed=True)
        self.examples = [topic, *map(plain, examples)] if examples or not words else []
        self.is_english = not any(map(is_foreign, self.examples))
        self._vectors: dict[Encoder, tuple[Vectors, Vectors]] = {}

    def is_near(self, encoder: Encoder, sentence: Vectors) -> bool:
        if encoder not in self._vectors:  # Two threads may both get here, and reach the same result.
            rows = np.concatenate([meanings(encoder, example) for example in self.examples])
            centre = rows.sum(axis=0)
            self._vectors[encoder] = rows, centre / np.linalg.norm(centre)
        rows, centre = self._vectors[encoder]
        return bool((sentence @ centre).max() > NEAR_THE_CENTRE or (sentence @ rows.T).max() > NEAR_AN_EXAMPLE)
