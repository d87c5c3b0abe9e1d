"""Puts the word lists, the heads and callers' own categories together."""

from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Self

from scrubjay.assets import multilingual_model, onnx_model
from scrubjay.english.language import is_foreign
from scrubjay.settings import Settings
from scrubjay_store.judging.categories.encoders import Encoder, EnglishEncoder, MultilingualEncoder
from scrubjay_store.judging.categories.heads import NAMES, Heads
from scrubjay_store.judging.categories.own import OwnCategory, OwnMatcher
from scrubjay_store.judging.categories.wordlists import listed_in, plain

WEIGHTS = Path(__file__).parent / "weights"
OWN_CATEGORIES_KEPT = 256


class Categories:
    """A verdict depends on the sentence alone: not on its batch or the embedding model. No text leaves the process."""

    def __init__(self, english: Heads, multilingual: Heads | None) -> None:
        self._english, self._multilingual = english, multilingual
        encoder: Encoder = (multilingual or english).encoder
        self._matcher_of = lru_cache(OWN_CATEGORIES_KEPT)(partial(OwnMatcher, encoder))

    @classmethod
    def load(cls, settings: Settings, weights: Path = WEIGHTS) -> Self:
        """Blocks while it reads the models from the cache."""
        english = Heads(EnglishEncoder(onnx_model(settings)), weights / "english.npz")
        if not settings.multilingual:
            return cls(english, None)
        return cls(english, Heads(MultilingualEncoder(multilingual_model(settings)), weights / "multilingual.npz"))

    def touched(
        self, sentences: Sequence[str], wanted: Sequence[str | OwnCategory], *, unreadable_touches: bool = True
    ) -> list[str | None]:
        """The name of the first wanted category that each sentence touches. It blocks, and any thread may call it.

        Without the multilingual model, nothing can clear a sentence in another language, so it counts as touching.
        That is the safe side for withholding. For erasing it is not: pass `unreadable_touches=False`.
        """
        if unknown := [category for category in wanted if isinstance(category, str) and category not in NAMES]:
            raise ValueError(f"There is no category {unknown[0]!r}. There are {', '.join(NAMES)}.")
        tests = [
            c if isinstance(c, str) else self._matcher_of(c.name, tuple(c.examples), tuple(c.words)) for c in wanted
        ]
        found = {text: self._first(plain(text), tests, unreadable_touches) for text in dict.fromkeys(sentences)}
        return [found[text] for text in sentences]

    def _first(self, text: str, tests: list[str | OwnMatcher], unreadable_touches: bool) -> str | None:
        if not any(character.isalnum() for character in text):
            return None
        sentence = _Sentence(text, self._multilingual if is_foreign(text) else self._english)
        for test in tests:
            if isinstance(test, str):
                if test in sentence.listed or test in sentence.by_heads:
                    return test
            elif test.has_word(text) or (sentence.heads and test.is_near(text)):
                return test.name
        if sentence.heads is None and unreadable_touches:
            names = (test if isinstance(test, str) else test.name if test.has_examples else None for test in tests)
            return next(filter(None, names), None)
        return None


class _Sentence:
    """Each reading is made once, and only if a category asks for it."""

    def __init__(self, text: str, heads: Heads | None) -> None:
        self.text, self.heads = text, heads

    @cached_property
    def listed(self) -> set[str]:
        return listed_in(self.text)

    @cached_property
    def by_heads(self) -> set[str]:
        return self.heads.touched(self.text) if self.heads else set()
