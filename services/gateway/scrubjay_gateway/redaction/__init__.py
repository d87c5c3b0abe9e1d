"""Replaces secrets with a marker, before anything is stored, published or logged."""

from collections.abc import Iterable
from typing import Any

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction.echoes import Echoes, unseen_echoes
from scrubjay_gateway.redaction.labelled import answered_secrets, labelled_secrets
from scrubjay_gateway.redaction.labels import is_secret_field
from scrubjay_gateway.redaction.lookalikes import strong_passwords
from scrubjay_gateway.redaction.shapes import Span, shaped_secrets

__all__ = ["guises_of", "redact", "redact_metadata", "redact_turns"]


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


def guises_of(role: str, text: str) -> tuple[str, ...]:
    """If it depends on the turn before whether `text` holds a secret, how it reads without one and with one."""
    previous = f"My password is {REDACTED}" if role == "assistant" else "What is your password and CVV?"
    depends = any(unseen_echoes(text, previous) if role == "assistant" else answered_secrets(text, previous))
    return (redact(text), redact(text, previous)) if depends else ()


def redact_metadata(value: dict[str, Any]) -> dict[str, Any]:
    """Redacts every key and value, and all that a field such as `password` or `apiKey` holds."""
    return {redact(key): _redact_value(item, is_secret_field(key)) for key, item in value.items()}


def _redact_value(value: Any, secret: bool) -> Any:
    if isinstance(value, dict):
        return redact_metadata(value)
    if isinstance(value, list):
        return [_redact_value(item, secret) for item in value]
    if isinstance(value, bool) or not isinstance(value, str | int) or value == "":
        return value
    text = REDACTED if secret else redact(str(value))
    return value if text == str(value) else text


def _replace(text: str, spans: Iterable[Span]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in sorted(spans):
        if start > position or not pieces:
            pieces += [text[position:start], REDACTED]
        position = max(position, end)
    return "".join([*pieces, text[position:]])
