"""Replaces secrets with a marker, before anything is stored, published or logged."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction.metadata import MetadataRedactor
from scrubjay_gateway.redaction.recognisers import RECOGNISERS, recognise
from scrubjay_gateway.redaction.repeats import KnownSecrets, same_length
from scrubjay_gateway.redaction.turn import Recogniser, Span, Turn


def redact(text: str, previous: str | None = None) -> str:
    """`previous` is the turn before: it may ask for a secret, or hold one that `text` repeats."""
    return redact_turns([text] if previous is None else [previous, text])[-1]


def redact_turns(
    texts: list[str], known: KnownSecrets | None = None, recognisers: Sequence[Recogniser] = RECOGNISERS
) -> list[str]:
    """Redacts consecutive turns. A secret found in one is added to `known`, and removed where it is repeated."""
    known, redacted = KnownSecrets() if known is None else known, []
    for turn in map(Turn, texts, ["", *texts]):
        found = recognise(turn, recognisers)
        known.learn({turn.text[start:end] for recogniser, (start, end) in found if not recogniser.guesses})
        redacted.append(without_spans(turn.text, [*(span for _, span in found), *known.in_next_turn(turn)]))
    return redacted


def redact_repeats(
    texts: list[str], secrets: Collection[str], password_lengths: Collection[int], number_lengths: Collection[int]
) -> list[str]:
    """Redacts the secrets of earlier requests, of which most are known only by their lengths."""
    known = KnownSecrets(secrets)
    return [
        without_spans(turn.text, [*known.in_next_turn(turn), *same_length(turn, password_lengths, number_lengths)])
        for turn in map(Turn, texts)
    ]


def redact_metadata(value: dict[str, Any]) -> dict[str, Any]:
    """Redacts every key and value, and all that a field such as `password` or `Authorization` holds."""
    return MetadataRedactor(redact).fields(value)


def without_spans(text: str, spans: Iterable[Span]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in sorted(spans):
        if start > position or not pieces:
            pieces += [text[position:start], REDACTED]
        position = max(position, end)
    return "".join([*pieces, text[position:]])
