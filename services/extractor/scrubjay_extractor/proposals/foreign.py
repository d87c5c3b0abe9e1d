"""A sentence in another language is proposed whole. The store's screen decides what it is."""

from collections.abc import Iterator

from scrubjay.candidates import ERASED, IMPORTANCES, REDACTED, Candidate, Claim, Position, Turn
from scrubjay.english.language import is_foreign, sentence_spans
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.reading.speech import own_lines
from scrubjay_extractor.text.words import QUOTATION

_LONGEST = 300
"""In characters. A longer sentence is pasted prose."""
_QUESTION_MARKS = ("?", "？", "؟")
_NO_PATTERN = str.maketrans("*?[", "∗？［")
_GAPS = (REDACTED, ERASED, QUOTATION)


def foreign_sentences(turn: Turn) -> Iterator[Candidate]:
    speaker = speaker_subject(turn.speaker)
    for offset, line in own_lines(turn.text):
        for start, end in sentence_spans(line):
            text = line[start:end]
            if len(text) > _LONGEST or text.endswith(_QUESTION_MARKS) or any(gap in text for gap in _GAPS):
                continue
            if is_foreign(text):
                yield Candidate(
                    fact=text,
                    importance_score=IMPORTANCES["fact"],
                    tags=("fact",),
                    claim=Claim(speaker.label, "states", text),
                    position=position_of_text(turn, text),
                    span=(offset + start, offset + end),
                )


def position_of_text(turn: Turn, text: str) -> Position:
    """For words that no rule has read: only the same words are the same claim."""
    text = " ".join(text.casefold().translate(_NO_PATTERN).split()).rstrip(".!。")
    return Position(f"{speaker_subject(turn.speaker).key}|states|{text}")
