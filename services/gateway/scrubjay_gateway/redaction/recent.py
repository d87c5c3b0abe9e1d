"""What a gateway knows of the secrets in a user's earlier requests. It is in this process's memory alone."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from cachetools import TLRUCache

from scrubjay_gateway.redaction.repeats import WORD, KnownSecrets

_KEPT_SECONDS = 86_400
_MAX_HASHES, _MAX_FOR_ONE = 400_000, 10_000
MAX_NUMBERS, MAX_WORDS = 100, 300
"""Seeing what is redacted tests a guess, so secrets are forgotten once so many different guesses may have been made."""
_MAX_CHARACTERS = 30_000
"""A longer request is not counted, since that would hold up the event loop. It gets no earlier secrets."""


@dataclass
class _Recent:
    secrets: KnownSecrets = field(default_factory=KnownSecrets)
    numbers: set[int] = field(default_factory=set)
    """Hashes of the words with a digit that came after the first secret."""
    words: set[int] = field(default_factory=set)

    def count_guesses(self, texts: Sequence[str]) -> None:
        for word in (word for text in texts for word in WORD.findall(text.lower())):
            guesses, most = (self.words, MAX_WORDS) if word.isalpha() else (self.numbers, MAX_NUMBERS)
            if len(guesses) <= most:
                guesses.add(hash(word))


_recent: TLRUCache[Hashable, _Recent] = TLRUCache(
    _MAX_HASHES,
    ttu=lambda _, recent, now: recent.secrets.learned_at + _KEPT_SECONDS,
    getsizeof=lambda recent: len(recent.secrets) + (MAX_NUMBERS + MAX_WORDS) // 4,
)


@contextmanager
def recent_secrets(whose: Hashable, texts: Sequence[str]) -> Iterator[KnownSecrets]:
    """Enter it on the event loop. What it gives is a copy, which a thread may add to."""
    can_be_counted = sum(map(len, texts)) <= _MAX_CHARACTERS
    recent = _recent.get(whose) if can_be_counted else None
    if recent is not None:
        recent.count_guesses(texts)
    if recent is None or len(recent.numbers) > MAX_NUMBERS:
        recent = _Recent()
        _recent.pop(whose, None)
    known = recent.secrets.copy(with_plain_words=len(recent.words) <= MAX_WORDS)
    yield known
    if 0 < len(known) <= _MAX_FOR_ONE:
        # The guesses are shared, so a slow request can't put back an earlier count.
        _recent[whose] = _Recent(known, recent.numbers, recent.words)
