"""What decides by meaning: for English two models together, and for other languages the heads alone."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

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
HOPELESS = -4.0
"""This far under a threshold, the heads alone decide, since the reader takes twice as long as they do. It made up
for no such gap in the development sentences."""
_THRESHOLDS = np.array([ENGLISH_THRESHOLDS[name] for name in NAMES], np.float32)


@dataclass(frozen=True)
class Model:
    heads: Heads

    def touched(self, text: str, wanted: Collection[str]) -> set[str]:
        return _named(self.heads.scores(text) > 0, wanted)


@dataclass(frozen=True)
class EnglishModel(Model):
    reader: Reader

    def touched(self, text: str, wanted: Collection[str]) -> set[str]:
        """A long sentence is read clause by clause as well, so that its length can't drown one."""
        whole = set(windows(text, EnglishEncoder.WINDOW))
        found = set[str]()
        for part in whole if whole == {text} else stretches(text, EnglishEncoder.WINDOW):
            needed = _THRESHOLDS + (0 if part in whole else CLAUSE_DOUBT)
            by_heads = self.heads.scores(part) - needed
            if possible := _named(by_heads > HOPELESS, wanted):
                # The two err in different places, so their mean errs less than either.
                found |= _named(by_heads + self.reader.scores(part) - needed > 0, possible)
        return found


def _named(chosen: NDArray[np.bool_], wanted: Collection[str]) -> set[str]:
    return set(compress(NAMES, chosen)).intersection(wanted)
