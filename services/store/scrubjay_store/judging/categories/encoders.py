"""The two local models, and the windows in which they read a text of any length."""

import re
from pathlib import Path
from typing import Protocol

import numpy as np

from scrubjay_store.adapters.embedding.embedder import Vectors, unit
from scrubjay_store.adapters.embedding.multilingual import multilingual_model_in
from scrubjay_store.adapters.embedding.onnx import OnnxBackend

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""The scripts that put no spaces between words."""
_STEP = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]{{1,9}}")
"""About a word. Its length is bounded so that no window has more tokens than a model reads."""
_JOINT = re.compile(
    r"[;:，；、()—]|,\s|\s[-–]\s|\s(?:and|but|because|since|so|although|though|while|which|also|then|plus|btw)\s",
    re.IGNORECASE,
)
SHORT, LEAST_CLAUSE = 16, 3
"""In words."""


def windows(text: str, size: int) -> list[str]:
    """Stretches of about `size` words that overlap by a third, so that no clause is cut off or drowned."""
    steps = [step.span() for step in _STEP.finditer(text)]
    if len(steps) <= size:
        return [text]
    last = len(steps) - size
    return [text[steps[at][0] : steps[at + size - 1][1]] for at in (*range(0, last, size * 2 // 3), last)]


def stretches(text: str, size: int) -> list[str]:
    """The windows, and of a longer text each clause as well, since its neighbours blur its meaning."""
    found = windows(text, size)
    if len(_STEP.findall(text)) > SHORT:
        clauses = (clause.strip() for clause in _JOINT.split(text))
        found += (clause for clause in clauses if LEAST_CLAUSE <= len(_STEP.findall(clause)) < size)
    return list(dict.fromkeys(found))


class Encoder(Protocol):
    def parts(self, text: str) -> list[Vectors]:
        """What the heads read: for each window, unit vectors of its parts."""

    def vector(self, text: str) -> Vectors:
        """A short text's meaning."""


class EnglishEncoder:
    WINDOW = 27

    def __init__(self, folder: Path) -> None:
        self._model = OnnxBackend(folder)

    def parts(self, text: str) -> list[Vectors]:
        return [unit(self._model.token_vectors(window)) for window in windows(text, self.WINDOW)]

    def vector(self, text: str) -> Vectors:
        return unit(self._model.token_vectors(text).sum(axis=0, keepdims=True))[0]


class MultilingualEncoder:
    """Only whole texts' vectors agree between languages, so its windows are short and have one vector each."""

    WINDOW = 13

    def __init__(self, folder: Path) -> None:
        self._model = multilingual_model_in(folder)

    def parts(self, text: str) -> list[Vectors]:
        return [self.vector(window)[np.newaxis] for window in stretches(text, self.WINDOW)]

    def vector(self, text: str) -> Vectors:
        return self._model.vector(text)
