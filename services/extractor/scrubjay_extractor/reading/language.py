"""Whether a sentence is English, which is all that the rules can read."""

from collections.abc import Sequence

from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.words import Word

_FOREIGN = word_set("foreign")
_ENGLISH = word_set("plainly_english")
_END_OF_LATIN = "\u0250"


def is_english(words: Sequence[Word]) -> bool:
    """Function words decide, so that names, dishes and jargon from anywhere do no harm."""
    typed = (word.shown.lower() for word in words if word.shown)
    foreign = sum(word in _FOREIGN or (word[0] >= _END_OF_LATIN and word[0].isalpha()) for word in typed)
    return not foreign or foreign <= sum(word.low in _ENGLISH or word.shown == "I" for word in words)
