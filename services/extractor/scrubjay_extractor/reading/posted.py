"""Facts that were posted directly, which speak of the user in the third person or leave the subject out."""

from itertools import pairwise

from scrubjay_extractor.reading.subjects import FINITE, LEADING_ADVERBS, led_by, looks_past, with_subject
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.verbs import opens_predicate
from scrubjay_extractor.text.vocabulary import AUXILIARIES, SUBORDINATORS, WHAT_ONE_IS
from scrubjay_extractor.text.words import Word, lows, place_of, trimmed, written

_ADVERBS = frozenset({"often", "sometimes", "no", "seldom"})
_STATES = word_set("diets") | word_set("marital_states") | {"retired", "pregnant", "diabetic"}
_JOINTS = frozenset({",", "and", "but"})
_BINDING = SUBORDINATORS - _JOINTS | {"thinks", "says", "said", "whose"}
"""What follows one of these may have another subject: "has a son who lives in Oslo and works at Acme"."""


def posted_statements(words: list[Word]) -> list[list[Word]]:
    """One for each thing that is said of the user: "Lives in Oslo, allergic to figs and has a cat"."""
    texts = lows(words)
    subject = words[: phrases("the_user").at(texts)]
    said = words[len(subject) :]
    last = place_of(_BINDING, lows(said), len(said)) - 1
    cuts = [at + 1 for at in range(1, last) if said[at].low in _JOINTS and _opens_claim(said[at + 1 : at + 5])]
    is_of_user = phrases("dropped_user").at(lows(said)) or _is_description(said) or (subject and _is_predicate(said))
    if not cuts or not is_of_user:
        return [trimmed(_as_speaker(words))]
    pieces = (_without_joints(said[start:end]) for start, end in pairwise([0, *cuts, len(said)]))
    return [_said_of(written(subject), piece) for piece in pieces if piece]


def _opens_claim(words: list[Word]) -> bool:
    is_helper = len(words) > 1 and words[0].low in ("is", "has", "does", "can")
    return is_helper or opens_predicate(words, is_third_person=True) or _is_description(words)


def _is_description(words: list[Word]) -> bool:
    """ "Allergic to figs", "vegan" """
    texts = lows(words)
    is_one_word = place_of(_JOINTS, texts, len(texts)) == 1
    return bool(phrases("described_as").at(texts)) or (is_one_word and texts[0] in _STATES)


def _without_joints(words: list[Word]) -> list[Word]:
    return trimmed(words[:-1] if words[-1].low in _JOINTS else words)


def _said_of(subject: str, words: list[Word]) -> list[Word]:
    words[0].text = words[0].low
    link = [Word("is", "is", "is" if subject else "")] if _is_description(words) else []
    return [Word("He", "i", subject), *link, *words]


def _as_speaker(words: list[Word]) -> list[Word]:
    """In a fact posted directly, "The customer lives in Oslo" and "Is vegan" are about the speaker."""
    texts = lows(words)
    length = phrases("the_user").at(texts)
    # The parser reads "he", which agrees with the verb; the rules read "I".
    if length and texts[length : length + 1] == ["'s"]:
        return [Word("His", "my", written(words[: length + 1])), *words[length + 1 :]]
    if length and _is_predicate(words[length:]):
        return [Word("He", "i", written(words[:length])), *words[length:]]
    if phrases("dropped_user").at(texts, int(texts[0] in LEADING_ADVERBS)):
        words[0].text = words[0].low
        return [Word("He", "i", ""), *words]
    return led_by("I am", words) if len(texts) == 1 and texts[0] in WHAT_ONE_IS else with_subject(words)


def _is_predicate(words: list[Word]) -> bool:
    """The words after "the client" in "The client prefers email", and not in "The client library is slow"."""
    first, second = [*lows(words[:2]), "", ""][:2]
    is_verb = (first.endswith("s") or looks_past(first)) and second not in FINITE
    return first in AUXILIARIES or first in LEADING_ADVERBS or first.endswith("ly") or first in _ADVERBS or is_verb
