"""What a recogniser is, and the turn that it reads."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scrubjay_gateway.redaction.labels import find_labels
from scrubjay_gateway.redaction.values import FIVE_DIGITS, find_long_numbers, find_lookalikes

Span = tuple[int, int]


class Turn:
    """A text and the one before it, with what several recognisers need to know of the text."""

    def __init__(self, text: str, previous: str = "") -> None:
        self.text, self.previous = text, previous
        self.labels = list(find_labels(text))
        self.has_five_digits = bool(FIVE_DIGITS.search(text))
        self.long_numbers = find_long_numbers(text) if self.has_five_digits else []
        self._lookalikes: list[re.Match[str]] | None = None

    @property
    def lookalikes(self) -> list[re.Match[str]]:
        # Before Python 3.12, `cached_property` would make every thread wait for one lock.
        if self._lookalikes is None:
            self._lookalikes = list(find_lookalikes(self.text))
        return self._lookalikes


class Recogniser(NamedTuple):
    name: str
    find: Callable[[Turn], Iterable[Span]]
    needs: Sequence[str] = ()
    """If there are any, it runs only on text that holds one of these."""
    guesses: bool = False
    """What it finds is too unsure to be looked for in later turns."""
