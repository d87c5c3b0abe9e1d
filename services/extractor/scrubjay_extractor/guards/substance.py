"""How much a clause says."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import EMPTY_WORDS
from scrubjay_extractor.text.words import Word


def is_specific(meaning: Meaning) -> bool:
    """It holds a name, a number or a date."""
    words = (word for word in meaning.clause.words if word.low not in ("one", "once"))
    return bool(meaning.day) or any(
        word.label or kind_of(word.low) or (word.tag == "NNP" and word.index) for word in words
    )


def count_nouns(words: list[Word]) -> int:
    return sum(word.is_noun and word.lemma not in EMPTY_WORDS for word in words)
