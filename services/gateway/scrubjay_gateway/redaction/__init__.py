"""Replaces secrets with a marker, before anything is stored, published or logged."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from ahocorasick_rs import AhoCorasick

from scrubjay.candidates import REDACTED
from scrubjay.context_block import strip_context
from scrubjay_gateway.redaction.formats import BY_FORMAT
from scrubjay_gateway.redaction.identity_numbers import IDENTITY_NUMBERS, answers_and_echoes
from scrubjay_gateway.redaction.labelled import BY_LABEL, answers
from scrubjay_gateway.redaction.metadata import MetadataRedactor
from scrubjay_gateway.redaction.recogniser import Recogniser, Span, Turn
from scrubjay_gateway.redaction.repeats import KnownSecrets, echoes, same_length, unexplained_lookalikes

_CREDENTIALS = [*BY_FORMAT, *BY_LABEL, Recogniser("echo of a redacted secret", echoes, guesses=True)]
RECOGNISERS = [*_CREDENTIALS, *IDENTITY_NUMBERS]
_NEEDS = AhoCorasick({needed for recogniser in RECOGNISERS for needed in recogniser.needs})
_REVEALING_TURN = {
    "assistant": f"My password is {REDACTED}, and my SSN is {REDACTED}",
    "user": "What is your password and CVV and SSN?",
}


def recognise(turn: Turn, recognisers: Sequence[Recogniser] = RECOGNISERS) -> list[tuple[Recogniser, Span]]:
    """The spans of a turn that are secrets, each with what found it."""
    held = set(_NEEDS.find_matches_as_strings(turn.text, overlapping=True))
    chosen = [each for each in recognisers if not each.needs or (held and not held.isdisjoint(each.needs))]
    return [(recogniser, span) for recogniser in chosen for span in recogniser.find(turn)]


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
        redacted.append(_replace(turn.text, [*(span for _, span in found), *known.in_next_turn(turn)]))
    return redacted


def as_stored_by_version_0_1(sent: list[str], redacted: list[str]) -> list[tuple[str, ...]]:
    """How each turn may read in a conversation from before reasoning and identity numbers were taken out."""
    texts = list(map(strip_context, sent))
    if texts == redacted:
        return [()] * len(texts)
    return [(text, without_lookalikes(text)) for text in redact_turns(texts, None, _CREDENTIALS)]


def depends_on_turn_before(role: str, text: str) -> bool:
    """Whether `text` may answer a request for a secret, or echo one."""
    turn = Turn(text, _REVEALING_TURN[role])
    return any(answers_and_echoes(turn)) or any((echoes if role == "assistant" else answers)(turn))


def with_any_turn_before(role: str, text: str) -> tuple[str, str]:
    """The two extremes of redacting `text`: after a turn that hints at no secret, and after one that does."""
    return redact(text), redact(text, _REVEALING_TURN[role])


def without_lookalikes(text: str) -> str:
    """How `text` reads if all that looks like a password or a PIN is one."""
    return _replace(text, unexplained_lookalikes(Turn(text)))


def redact_repeats(
    texts: list[str], secrets: Collection[str], password_lengths: Collection[int], number_lengths: Collection[int]
) -> list[str]:
    """Redacts the secrets of earlier requests, of which most are known only by their lengths."""
    known = KnownSecrets(secrets)
    return [
        _replace(turn.text, [*known.in_next_turn(turn), *same_length(turn, password_lengths, number_lengths)])
        for turn in map(Turn, texts)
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
