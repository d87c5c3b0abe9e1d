"""What the model's word tables know of a word, whatever its tag."""

from collections.abc import Iterable

from scrubjay_extractor.text.words import Word

_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))
_SHORTEST_STEM = 3
"""Or "Ines" would be the plural of "in"."""


class Dictionary:
    def __init__(self, words: Iterable[str], verbs: Iterable[str]) -> None:
        self._words, self._verbs = frozenset(words), frozenset(verbs)

    def is_common(self, low: str) -> bool:
        return low in self._words or any(
            low.endswith(ending)
            and len(stem := low.removesuffix(ending) + base) >= _SHORTEST_STEM
            and stem in self._words
            for ending, base in _ENDINGS
        )

    def describe(self, word: Word) -> None:
        low = word.low
        word.common = self.is_common(low)
        word.may_be_verb = low in self._verbs
        if low.endswith("s"):
            word.verb_form = next((stem for stem in (low[:-1], low[:-2], low[:-3] + "y") if stem in self._verbs), "")
