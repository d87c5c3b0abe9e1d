"""Text as the judge's base model reads it: word pieces, each with a vector."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

START, SEPARATOR = 1, 2
MAX_PIECES = 62
"""Of one text. Few sentences are longer, and it bounds the time that a pair takes."""
MAX_CHARACTERS = 16 * MAX_PIECES
MAX_PAIR = 2 * MAX_PIECES + 3


class Pieces:
    def __init__(self, folder: Path) -> None:
        self.vectors: NDArray[np.int8] = np.load(folder / "words.npy")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def of(self, text: str) -> list[int]:
        plain = " ".join(text[:MAX_CHARACTERS].replace("’", "'").split())
        return self._tokenizer.encode(plain, add_special_tokens=False).ids[:MAX_PIECES]

    def of_pair(self, earlier: str, later: str) -> list[int]:
        """The base model was taught to test its second text against its first. Full stops tell it nothing."""
        return [START, *self.of(later.rstrip(".")), SEPARATOR, *self.of(earlier.rstrip(".")), SEPARATOR]


pieces_in = cache(Pieces)
"""The judge and the screen share them."""
