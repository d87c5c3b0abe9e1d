"""Whether a sentence is English, which is all that the rules can read."""

from collections.abc import Sequence
from itertools import pairwise

from scrubjay.english.language import is_foreign
from scrubjay_extractor.text.vocabulary import OCCUPATIONS
from scrubjay_extractor.text.words import Word, written


def is_english(words: Sequence[Word]) -> bool:
    """The letters of "Noor, 34, architect, Lisbon" say little, but its one ordinary word is English."""
    listed = [word.low for comma, word in pairwise(words) if comma.low == ","]
    return not is_foreign(written(words)) or (len(listed) > 1 and not OCCUPATIONS.isdisjoint(listed))
