"""Runs the classifier of categories off the event loop, and never within a transaction."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from scrubjay.settings import Settings
from scrubjay_store.adapters.model_threads import ModelThreads
from scrubjay_store.domain.policy import Category
from scrubjay_store.judging.categories import Categories, OwnCategory

T = TypeVar("T")
Wanted = tuple[Category, ...]


class Classifier:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._threads, self._loading = settings, ModelThreads("categories", at_once=8), asyncio.Lock()
        self._categories: Categories | None = None

    async def touched(self, sentences: Iterable[str], wanted: Wanted, *, strict: bool = False) -> dict[str, str | None]:
        """The first category that each touches. If `strict`, one in a language that can't be read touches them all."""
        if not wanted:
            return dict.fromkeys(sentences)
        async with self._loading:
            self._categories = model = self._categories or await asyncio.to_thread(Categories.load, self._settings)
        tests = [OwnCategory(one.name, one.examples, one.words) if one.is_own else one.name for one in wanted]
        return await self._threads.map(
            lambda text: model.touched([text], tests, unreadable_touches=strict)[0], sentences
        )


class Unclassified(Exception):
    """Ends a transaction that needs the classifier."""


@dataclass
class Classified:
    """What one request has learned from the classifier. Of a transcript, only the new turns are ever asked about."""

    classifier: Classifier
    _known: dict[tuple[Wanted, bool], dict[str, str | None]] = field(default_factory=lambda: defaultdict(dict))
    _missing: dict[tuple[Wanted, bool], set[str]] = field(default_factory=lambda: defaultdict(set))

    def test(self, wanted: Wanted, *, strict: bool = False) -> Callable[[str], str | None]:
        """Its answers count only if `confirm` passes afterwards."""
        known, missing = self._known[wanted, strict], self._missing[wanted, strict]

        def touched(sentence: str) -> str | None:
            if wanted and sentence not in known:
                missing.add(sentence)
            return known.get(sentence)

        return touched

    def confirm(self) -> None:
        if any(self._missing.values()):
            raise Unclassified

    async def through(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Attempts again, with the answers that the last attempt lacked."""
        while True:
            try:
                return await attempt()
            except Unclassified:
                for (wanted, strict), missing in self._missing.items():
                    self._known[wanted, strict] |= await self.classifier.touched(missing, wanted, strict=strict)
                    missing.clear()
