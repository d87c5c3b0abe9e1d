"""Whether a sentence is English, which is all that the rules can read."""

from collections.abc import Sequence
from itertools import pairwise

from scrubjay.english.language import is_foreign
from scrubjay_extractor.text.vocabulary import OCCUPATIONS
from scrubjay_extractor.text.words import Word, lows, written


def is_english(words: Sequence[Word]) -> bool:
    """The letters of "Noor, 34, architect, Lisbon" say little, but its one ordinary word is English."""
    return not is_foreign(written(words)) or (lows(words).count(",") > 1 and any(map(_is_listed_job, pairwise(words))))


def _is_listed_job(pair: tuple[Word, Word]) -> bool:
    return pair[0].low == "," and pair[1].low in OCCUPATIONS
