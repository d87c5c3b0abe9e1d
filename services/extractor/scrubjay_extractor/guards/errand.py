"""The task at hand, and the trouble that a help desk is told of: "my card was declined"."""

import re

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.words import Word, lows

_SERVICE_NOUNS = word_set("service_nouns")
_FAULT = re.compile(r"\w*(?:error|exception)s?|segfault|timeout|40[0-9]|50[234]")
_EARLY = 7


def is_errand(meaning: Meaning) -> bool:
    clause = meaning.clause
    is_detailed = any(word.tag == "CD" or kind_of(word.low) == "time" or word.label for word in clause.rest)
    if meaning.predicate.rule or meaning.day or is_detailed:
        return False
    is_trouble = (
        meaning.tense == "past" or meaning.negated or (meaning.subject.kind == "own" and clause.subject[0].low != "our")
    )
    is_named = meaning.predicate.name == "be" and any(word.tag == "NNP" for word in clause.rest)
    return is_trouble and not is_named and names_service([*clause.subject[-1:], *clause.rest[:3], *clause.rest[-4:]])


def is_at_hand(meaning: Meaning) -> bool:
    """ "I prefer the second draft", "I keep getting a KeyError" """
    texts = ["<number>" if word.low.isdigit() else word.low for word in meaning.clause.words]
    is_fault = meaning.predicate.name in ("get", "see", "hit") and any(map(_FAULT.fullmatch, lows(meaning.thing)))
    return is_fault or (bool(phrases("at_hand").find(texts[:_EARLY])) and "of" not in texts)


def names_service(words: list[Word]) -> bool:
    return any(word.lemma in _SERVICE_NOUNS for word in words)
