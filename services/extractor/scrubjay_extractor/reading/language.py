"""Whether a sentence is English, which is all that the rules can read."""

from collections.abc import Sequence

from scrubjay.english.language import is_foreign
from scrubjay_extractor.text.words import Word, written


def is_english(words: Sequence[Word]) -> bool:
    return not is_foreign(written(words))
