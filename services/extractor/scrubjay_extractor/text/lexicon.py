"""The word lists and phrase lists in data/."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

_END = " "
_NOWHERE = range(0)


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((files("scrubjay_extractor") / "data" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def word_set(name: str) -> frozenset[str]:
    return frozenset(data("words")[name].split())


def spell_out(pattern: str) -> Iterator[tuple[str, ...]]:
    """Every wording of a pattern: `a|b` is either word, `a?` is optional, and `a_b` is two words."""
    places = [[*part.rstrip("?").split("|"), *[""] * part.endswith("?")] for part in pattern.split()]
    return (tuple(" ".join(choice).replace("_", " ").split()) for choice in product(*places))


class Phrases:
    """Fixed runs of words, looked for in a list of lower-case words."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._tree: dict[str, Any] = {}
        """Each word leads to those that may follow it, and `_END` marks a whole phrase."""
        for phrase in (phrase for pattern in patterns for phrase in spell_out(pattern)):
            branch = self._tree
            for word in (*phrase, _END):
                branch = branch.setdefault(word, {})
        self.first_words = frozenset(self._tree)

    def at(self, words: Sequence[str], start: int = 0) -> int:
        """The length of the longest phrase that starts there, or 0."""
        branch, end, length = self._tree, start, 0
        while end < len(words) and words[end] in branch:
            branch, end = branch[words[end]], end + 1
            if _END in branch:
                length = end - start
        return length

    def find(self, words: Sequence[str]) -> range:
        """Where the first phrase lies; an empty range if there is none."""
        if self.first_words.isdisjoint(words):
            return _NOWHERE
        for start, word in enumerate(words):
            if word in self._tree and (length := self.at(words, start)):
                return range(start, start + length)
        return _NOWHERE


@cache
def phrases(name: str) -> Phrases:
    return Phrases(data("phrases")[name])


def groups(file: str, table: str) -> dict[str, str]:
    """Each member of a table's word lists, mapped to the name of its list."""
    return {word.replace("_", " "): name for name, members in data(file)[table].items() for word in members.split()}
