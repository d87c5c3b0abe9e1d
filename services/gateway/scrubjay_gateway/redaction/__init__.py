"""Replaces secrets with a marker, before anything is stored, published or logged."""

from collections.abc import Collection, Iterable
from typing import Any

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction.echoes import Echoes, unseen_echoes
from scrubjay_gateway.redaction.labelled import answered_secrets, labelled_secrets
from scrubjay_gateway.redaction.lookalikes import lookalikes, same_length, strong_passwords
from scrubjay_gateway.redaction.metadata import MetadataRedactor
from scrubjay_gateway.redaction.token_formats import Span, shaped_secrets

_REVEALING_TURN = {"assistant": f"My password is {REDACTED}", "user": "What is your password and CVV?"}


def redact(text: str, previous: str | None = None) -> str:
    """`previous` is the turn before: it may ask for a secret, or hold one that `text` repeats."""
    return redact_turns([text] if previous is None else [previous, text])[-1]


def redact_turns(texts: list[str]) -> list[str]:
    """Redacts consecutive turns. A secret found in one is also removed where it is repeated."""
    echoes = Echoes()
    redacted = []
    previous = ""
    for text in texts:
        spans = [*shaped_secrets(text), *strong_passwords(text), *labelled_secrets(text)]
        spans += answered_secrets(text, previous)
        spans += echoes.in_next_turn(text, {text[start:end] for start, end in spans})
        spans += unseen_echoes(text, previous)
        redacted.append(_replace(text, spans))
        previous = text
    return redacted


def depends_on_turn_before(role: str, text: str) -> bool:
    """Whether `text` may answer a request for a secret, or echo one."""
    find = unseen_echoes if role == "assistant" else answered_secrets
    return any(find(text, _REVEALING_TURN[role]))


def with_any_turn_before(role: str, text: str) -> tuple[str, str]:
    """The two extremes of redacting `text`: after a turn that hints at no secret, and after one that does."""
    return redact(text), redact(text, _REVEALING_TURN[role])


def without_lookalikes(text: str) -> str:
    """How `text` reads if all that looks like a password or a PIN is one."""
    return _replace(text, lookalikes(text))


def redact_repeats(
    texts: list[str], secrets: Collection[str], password_lengths: Collection[int], number_lengths: Collection[int]
) -> list[str]:
    """Redacts the secrets of earlier requests, of which most are known only by their lengths."""
    echoes = Echoes(secrets)
    return [
        _replace(text, [*echoes.in_next_turn(text, set()), *same_length(text, password_lengths, number_lengths)])
        for text in texts
    ]


def redact_metadata(value: dict[str, Any]) -> dict[str, Any]:
    """Redacts every key and value, and all that a field such as `password` or `Authorization` holds."""
    return MetadataRedactor(redact).fields(value)


def _replace(text: str, spans: Iterable[Span]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in sorted(spans):
        if start > position or not pieces:
            pieces += [text[position:start], REDACTED]
        position = max(position, end)
    return "".join([*pieces, text[position:]])
