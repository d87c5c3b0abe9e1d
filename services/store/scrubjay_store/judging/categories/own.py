"""A caller's own category, known by a few examples or words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scrubjay_store.adapters.embedding.embedder import unit
from scrubjay_store.judging.categories.encoders import Encoder, windows
from scrubjay_store.judging.categories.wordlists import Phrases, plain

WINDOW = 12
NEAR = 0.36


@dataclass(frozen=True)
class OwnCategory:
    name: str
    examples: Sequence[str] = ()
    words: Sequence[str] = ()


class OwnMatcher:
    def __init__(self, encoder: Encoder, name: str, examples: Sequence[str], words: Sequence[str]) -> None:
        self.name, self._encoder = name, encoder
        topic = name.replace("_", " ")
        self._words = Phrases(words if words or examples else [topic], stemmed=True)
        self.has_examples = bool(examples or not words)
        vectors = np.array([encoder.vector(plain(text)) for text in (topic, *examples)])
        self._centre = unit(vectors.sum(axis=0, keepdims=True))[0]

    def has_word(self, text: str) -> bool:
        return self._words.found_in(text)

    def is_near(self, text: str) -> bool:
        return self.has_examples and any(self._encoder.vector(w) @ self._centre > NEAR for w in windows(text, WINDOW))
