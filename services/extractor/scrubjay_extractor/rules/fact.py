"""Any statement but a feeling. The screen tells the speaker's world from the world at large."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.rules import sentiment
from scrubjay_extractor.text.vocabulary import FIRST_PERSON
from scrubjay_extractor.text.words import lows


def matches(meaning: Meaning) -> bool:
    return not (sentiment.is_feeling(meaning) or (is_doubtful(meaning) and sentiment.matches(meaning)))


def is_doubtful(meaning: Meaning) -> bool:
    """It mentions neither the speaker nor anyone whom they may know."""
    return FIRST_PERSON.isdisjoint(lows(meaning.clause.words)) and not meaning.subject.is_being
