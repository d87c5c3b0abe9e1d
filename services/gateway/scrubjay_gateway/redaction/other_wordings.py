"""How else a turn may have been redacted. A transcript that is sent again is compared with what is stored by these."""

from scrubjay.candidates import REDACTED
from scrubjay.context_block import strip_context
from scrubjay_gateway.redaction import redact, redact_turns, without_spans
from scrubjay_gateway.redaction.identity_numbers import answers_and_echoes
from scrubjay_gateway.redaction.labelled import answers_to, asked_for
from scrubjay_gateway.redaction.recognisers import CREDENTIALS
from scrubjay_gateway.redaction.repeats import echoes, unexplained_lookalikes
from scrubjay_gateway.redaction.turn import Turn

_REVEALING_TURN = {
    "assistant": f"My password is {REDACTED}, and my SSN is {REDACTED}",
    "user": "What is your password and CVV and SSN?",
}
"""For each role, a turn before its own that makes the most of it a secret."""
_ALL_ASKED = asked_for(_REVEALING_TURN["user"])


def as_stored_by_version_0_1(sent: list[str], redacted: list[str]) -> list[tuple[str, ...]]:
    """How each turn may read in a conversation from before reasoning and identity numbers were taken out."""
    texts = list(map(strip_context, sent))
    if texts == redacted:
        return [()] * len(texts)
    return [(text, without_lookalikes(text)) for text in redact_turns(texts, None, CREDENTIALS)]


def depends_on_turn_before(role: str, text: str) -> bool:
    """Whether `text` may answer a request for a secret, or echo one."""
    turn = Turn(text, _REVEALING_TURN[role])
    return any(answers_and_echoes(turn)) or any(echoes(turn) if role == "assistant" else answers_to(_ALL_ASKED, turn))


def with_any_turn_before(role: str, text: str) -> tuple[str, str]:
    """The two extremes of redacting `text`: after a turn that hints at no secret, and after one that does."""
    return redact(text), redact(text, _REVEALING_TURN[role])


def without_lookalikes(text: str) -> str:
    """How `text` reads if all that looks like a password or a PIN is one."""
    return without_spans(text, unexplained_lookalikes(Turn(text)))
