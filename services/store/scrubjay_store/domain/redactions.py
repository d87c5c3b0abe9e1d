"""What the store keeps of the secrets that the gateway took out: where they stood, and how long they were.

It keeps no hash of a secret, nor of a text that holds one. A short secret could be found from either by trying.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import msgspec

from scrubjay.candidates import REDACTED

Spans = tuple[tuple[int, int], ...]

LONGEST_PASSWORD = 64


class SecretLengths(msgspec.Struct, frozen=True):
    """Of a conversation's secrets. A later string that looks like one and is as long is taken for a repeat."""

    passwords: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()

    def adding(self, secrets: Iterable[str]) -> "SecretLengths":
        passwords, numbers = {*self.passwords}, {*self.numbers}
        for secret in secrets:
            # Nothing tells a plain word from the rest of a later sentence.
            if len(secret) <= LONGEST_PASSWORD and not secret.replace(" ", "").isalpha() and secret != REDACTED:
                (numbers if secret.replace(" ", "").isdigit() else passwords).add(len(secret))
        return SecretLengths(tuple(sorted(passwords)), tuple(sorted(numbers)))


def masked(text: str, spans: Spans, marker: str = REDACTED) -> str:
    return marker.join(text[start:end] for (_, start), (end, _) in pairwise([(0, 0), *spans, (len(text), 0)]))


def hidden_in(text: str, spans: Sequence[tuple[int, int]]) -> list[str]:
    return [text[start:end] for start, end in spans]


def spans_between(text: str, redacted: str) -> Spans:
    """What must be masked in `text` to give `redacted`. Nothing, if no masking does."""
    first, *rest = redacted.split(REDACTED)
    if not rest or not text.startswith(first) or not text.endswith(rest[-1]):
        return ()
    spans, position, last_start = [], len(first), len(text) - len(rest[-1])
    for kept in rest[:-1]:
        if (found := text.find(kept, position + 1, last_start)) < 0:
            return ()
        spans.append((position, found))
        position = found + len(kept)
    return (*spans, (position, last_start)) if position < last_start else ()
