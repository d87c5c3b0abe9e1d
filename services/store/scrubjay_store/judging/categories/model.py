"""What decides by meaning: for English two models together, and for other languages the heads alone."""

from dataclasses import dataclass

import numpy as np

from scrubjay_store.adapters.embedding.embedder import Vectors
from scrubjay_store.judging.categories.encoders import EnglishEncoder, stretches, windows
from scrubjay_store.judging.categories.heads import NAMES, Heads
from scrubjay_store.judging.categories.reader import Reader

ENGLISH_THRESHOLDS = {
    "health": 0.0,
    "sexuality": 0.75,
    "religion": 1.25,
    "politics": 0.5,
    "ethnicity": 1.25,
    "finance": -0.25,
    "criminal": 0.75,
    "contact": 1.5,
    "instructions": 1.5,
}
"""In log-odds, chosen on the development sentences. Lower withholds more."""
CLAUSE_DOUBT = 1.5
"""Taken from a clause's score, since a clause out of its sentence is easily misread."""


@dataclass(frozen=True)
class Model:
    heads: Heads

    def touched(self, text: str) -> set[str]:
        return {name for name, score in zip(NAMES, self.scores(text), strict=True) if score > 0}

    def scores(self, text: str) -> Vectors:
        """Above zero where a category is touched."""
        return self.heads.scores(text)


@dataclass(frozen=True)
class EnglishModel(Model):
    reader: Reader

    def scores(self, text: str) -> Vectors:
        """A long sentence is read clause by clause as well, so that its length can't drown one."""
        text = text.rstrip(".! ")  # As in training.
        whole = set(windows(text, EnglishEncoder.WINDOW))
        parts = whole if whole == {text} else stretches(text, EnglishEncoder.WINDOW)
        best: Vectors = np.max([self._mean(part) - (0 if part in whole else CLAUSE_DOUBT) for part in parts], axis=0)
        return best - np.array([ENGLISH_THRESHOLDS[name] for name in NAMES], np.float32)

    def _mean(self, text: str) -> Vectors:
        """The two err in different places, so their mean errs less than either."""
        return (self.heads.scores(text) + self.reader.scores(text)) / 2
