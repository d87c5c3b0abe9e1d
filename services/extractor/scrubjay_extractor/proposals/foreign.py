"""A sentence in another language is proposed whole. The store's screen decides what it is."""

from collections.abc import Iterator

from scrubjay.candidates import ERASED, REDACTED, Candidate, Turn
from scrubjay.english.language import is_foreign, sentence_spans
from scrubjay_extractor.proposals.whole import as_written
from scrubjay_extractor.reading.speech import own_lines
from scrubjay_extractor.text.words import QUOTATION

_LONGEST = 300
"""In characters. A longer sentence is pasted prose."""
_QUESTION_MARKS = ("?", "？", "؟")
_GAPS = (REDACTED, ERASED, QUOTATION)


def foreign_sentences(turn: Turn) -> Iterator[Candidate]:
    for offset, line in own_lines(turn.text):
        for start, end in sentence_spans(line):
            text = line[start:end]
            if len(text) > _LONGEST or text.endswith(_QUESTION_MARKS) or any(gap in text for gap in _GAPS):
                continue
            if is_foreign(text):
                yield as_written(turn, text, (offset + start, offset + end))
