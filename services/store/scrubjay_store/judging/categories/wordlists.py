"""Words and shapes that touch a category wherever they stand. What needs its context is left to the models."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from scrubjay.english.stemming import stem_all
from scrubjay_store.judging.categories.encoders import UNSPACED
from scrubjay_store.judging.categories.shapes import SHAPES

LISTS = Path(__file__).parent / "words"
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_ACCENT = re.compile("[\u0300-\u036f]")
# `\w` leaves out the vowel signs of Indic scripts.
_WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[\u0900-\u0dff])+")


def plain(text: str) -> str:
    """Without the invisible marks and the wide or styled letters that would hide a word."""
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).replace("’", "'")


class Phrases:
    """Finds whole words and runs of words, whatever their case, accents and hyphens."""

    def __init__(self, phrases: Iterable[str], *, stemmed: bool = False) -> None:
        self._stemmed = stemmed
        self._by_first: dict[str, list[list[str]]] = {}
        for phrase in phrases:
            if words := self._words(plain(phrase)):
                self._by_first.setdefault(words[0], []).append(words)

    def found_in(self, text: str) -> bool:
        words = self._words(text)
        return any(
            words[at : at + len(phrase)] == phrase
            for at, word in enumerate(words)
            for phrase in self._by_first.get(word, ())
        )

    def _words(self, text: str) -> list[str]:
        words = _WORD.findall(_ACCENT.sub("", unicodedata.normalize("NFD", text.casefold())))
        return stem_all(words) if self._stemmed else words


def terms_of(path: Path) -> list[str]:
    """A list's terms stand between commas, and a line that starts with # is a heading."""
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#")]
    return [term.strip() for term in ",".join(lines).split(",") if term.strip()]


@cache
def _lists() -> dict[str, Phrases]:
    # Stems would confuse "depression" with "depressing", so these take only a plural.
    return {path.stem: Phrases(t + end for t in terms_of(path) for end in ("", "s")) for path in LISTS.glob("*.txt")}


def listed_in(text: str) -> set[str]:
    """The categories of which the text has a word or a shape."""
    by_word = {name for name, phrases in _lists().items() if phrases.found_in(text)}
    return by_word | {name for name, shape in SHAPES.items() if shape.search(text)}
