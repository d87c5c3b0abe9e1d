"""The word lists and phrase lists in data/."""

import tomllib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text(encoding="utf-8"))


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
        self._phrases = {phrase for pattern in patterns for phrase in spell_out(pattern)}
        self._longest: dict[str, int] = {}
        for phrase in self._phrases:
            self._longest[phrase[0]] = max(len(phrase), self._longest.get(phrase[0], 0))

    def at(self, words: Sequence[str], start: int = 0) -> int:
        """The length of the longest phrase that starts there, or 0."""
        if start >= len(words) or words[start] not in self._longest:
            return 0
        for length in range(min(self._longest[words[start]], len(words) - start), 0, -1):
            if tuple(words[start : start + length]) in self._phrases:
                return length
        return 0

    def find(self, words: Sequence[str]) -> range:
        """Where the first phrase lies; an empty range if there is none."""
        for start, word in enumerate(words):
            if word in self._longest and (length := self.at(words, start)):
                return range(start, start + length)
        return range(0)


@cache
def phrases(name: str) -> Phrases:
    return Phrases(data("phrases")[name])


def groups(file: str, table: str) -> dict[str, str]:
    """Each member of a table's word lists, mapped to the name of its list."""
    return {word.replace("_", " "): name for name, members in data(file)[table].items() for word in members.split()}


REGIONS = frozenset(name.replace("_", " ") for name in data("names")["regions"].split())
