"""How much a clause says."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    INDEFINITES,
    NO_THINGS,
    PREPOSITIONS,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
    SUBORDINATORS,
)
from scrubjay_extractor.text.words import Word

EMPTY_WORDS = NO_THINGS | PREPOSITIONS | SUBJECT_PRONOUNS | INDEFINITES | AUXILIARIES | SUBORDINATORS | QUESTION_WORDS


def is_specific(meaning: Meaning) -> bool:
    """It holds a name, a number or a date."""
    words = (word for word in meaning.clause.words if word.low not in ("one", "once"))
    return bool(meaning.day) or any(
        word.label or kind_of(word.low) or (word.tag == "NNP" and word.index) for word in words
    )


def count_nouns(words: list[Word]) -> int:
    return sum(word.is_noun and word.lemma not in EMPTY_WORDS for word in words)
