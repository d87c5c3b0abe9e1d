"""Puts the word lists, the models and callers' own categories together."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

from scrubjay.assets import judge_model, multilingual_model, onnx_model
from scrubjay.english.language import is_foreign
from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding.embedder import Vectors
from scrubjay_store.judging.categories.encoders import Encoder, EnglishEncoder, MultilingualEncoder, windows
from scrubjay_store.judging.categories.heads import NAMES, Heads
from scrubjay_store.judging.categories.model import EnglishModel, Model
from scrubjay_store.judging.categories.own import OwnCategory, OwnMatcher, meanings
from scrubjay_store.judging.categories.reader import Reader
from scrubjay_store.judging.categories.wordlists import listed_in, plain
from scrubjay_store.judging.pieces import pieces_in

WEIGHTS = Path(__file__).parent / "weights"
OWN_CATEGORIES_KEPT = 256
LANGUAGE_WINDOW = 40


def as_read(sentence: str) -> str:
    """Sentences that are read alike get one verdict. The models learned from sentences without a closing mark."""
    return plain(sentence).strip().rstrip(".! ")


class Categories:
    """A verdict depends on the sentence alone: not on its batch or the embedding model. No text leaves the process."""

    def __init__(self, english: Model, multilingual: Model | None) -> None:
        self._english, self._multilingual = english, multilingual
        self._matcher_of = lru_cache(OWN_CATEGORIES_KEPT)(OwnMatcher)

    @classmethod
    def load(cls, settings: Settings, weights: Path = WEIGHTS) -> Self:
        """Blocks while it reads the models from the cache."""
        base = judge_model(settings)
        heads = Heads(EnglishEncoder(onnx_model(settings)), weights / "english.npz")
        english = EnglishModel(heads, Reader(pieces_in(base), base, weights))
        if not settings.multilingual:
            return cls(english, None)
        heads = Heads(MultilingualEncoder(multilingual_model(settings)), weights / "multilingual.npz")
        return cls(english, Model(heads))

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
        found = {text: self._first(as_read(text), tests, unreadable_touches) for text in dict.fromkeys(sentences)}
        return [found[text] for text in sentences]

    def _first(self, text: str, tests: list[str | OwnMatcher], unreadable_touches: bool) -> str | None:
        if not any(character.isalnum() for character in text):
            return None
        sentence = _Sentence(text, [test for test in tests if isinstance(test, str)], self._english, self._multilingual)
        for test in tests:
            if isinstance(test, str):
                if sentence.touches(test):
                    return test
            elif test.words.found_in(text) or sentence.is_near(test):
                return test.name
        if sentence.model is None and unreadable_touches:
            by_meaning = (t if isinstance(t, str) else t.name for t in tests if isinstance(t, str) or t.examples)
            return next(by_meaning, None)
        return None


class _Sentence:
    """Each model reads it once, and only if a category asks for it."""

    def __init__(self, text: str, wanted: list[str], english: Model, multilingual: Model | None) -> None:
        self._text, self._wanted, self._multilingual = text, wanted, multilingual
        self.model = multilingual if any(map(is_foreign, windows(text, LANGUAGE_WINDOW))) else english
        self._listed = listed_in(text) if wanted else set()
        self._by_model: set[str] | None = None
        self._meanings: dict[Encoder, Vectors] = {}

    def touches(self, name: str) -> bool:
        if name in self._listed:
            return True
        # Not a `cached_property`: in Python 3.11 its lock would let only one thread run a model.
        if self._by_model is None:
            self._by_model = self.model.touched(self._text, self._wanted) if self.model else set()
        return name in self._by_model

    def is_near(self, category: OwnMatcher) -> bool:
        if self.model is None or not category.examples:
            return False
        # The English model is the better one, where both sides are English.
        encoder = (self.model if category.is_english else self._multilingual or self.model).heads.encoder
        if encoder not in self._meanings:
            self._meanings[encoder] = meanings(encoder, self._text)
        return category.is_near(encoder, self._meanings[encoder])
