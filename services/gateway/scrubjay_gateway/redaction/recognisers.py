"""Every way to find a secret. Each recogniser reads a turn by itself, and whatever any of them finds is redacted."""

from collections.abc import Sequence

from ahocorasick_rs import AhoCorasick

from scrubjay_gateway.redaction import formats, identity_numbers, labelled, repeats
from scrubjay_gateway.redaction.turn import Recogniser, Span, Turn

CREDENTIALS = [
    Recogniser("vendor's token or random string", formats.tokens),
    Recogniser("card number", formats.cards),
    Recogniser("strong password", formats.strong_passwords, needs=[*"!@#$%&"]),
    Recogniser("wallet's words", formats.seed_words, needs=["seed", "phrase", "words"]),
    *formats.BY_ONE_PATTERN,
    Recogniser("value beside its label", labelled.beside_label),
    Recogniser("look-alike near a label", labelled.near_label),
    Recogniser("answer to a question", labelled.answers),
    Recogniser("echo of a redacted secret", repeats.echoes, guesses=True),
]
RECOGNISERS = [
    *CREDENTIALS,
    Recogniser("identity number by its label", identity_numbers.by_label),
    Recogniser("identity number by its check digits", identity_numbers.by_check_digits),
    Recogniser("IBAN", identity_numbers.ibans),
    Recogniser("identity number by the turn before", identity_numbers.answers_and_echoes),
]
_NEEDS = AhoCorasick({needed for recogniser in RECOGNISERS for needed in recogniser.needs})


def recognise(turn: Turn, recognisers: Sequence[Recogniser] = RECOGNISERS) -> list[tuple[Recogniser, Span]]:
    """The spans of a turn that are secrets, each with what found it."""
    held = set(_NEEDS.find_matches_as_strings(turn.text, overlapping=True))
    chosen = [each for each in recognisers if not each.needs or (held and not held.isdisjoint(each.needs))]
    return [(recogniser, span) for recogniser in chosen for span in recogniser.find(turn)]
