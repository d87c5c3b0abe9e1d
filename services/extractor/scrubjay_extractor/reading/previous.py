"""The turns before this one."""

from functools import cached_property

from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.reading.questions import last_question
from scrubjay_extractor.reading.speech import own_sentences
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.words import Word, borrowed

_TAIL = 250
"""How many characters at the end of a turn may hold its question."""


class Previous:
    """The end of what someone else has just said. It is read only if needed, and then once."""

    def __init__(self, text: str | None) -> None:
        self.text = text or ""

    @cached_property
    def sentences(self) -> list[list[Word]]:
        """Latest first."""
        return [words for line in self.text[-_TAIL:].splitlines() for words in sentences(line)][::-1]

    @cached_property
    def question(self) -> list[Word]:
        return last_question(self.sentences)


def own_sentences_before(own_previous: str) -> list[list[Word]]:
    """The speaker's own last turn, for this one to take back or correct."""
    return [said for words in own_sentences(own_previous) if (said := borrowed(without_opener(words)))]
