"""Candidates in the speaker's whole words, where no clause that the rules could read says it all."""

import re
from collections.abc import Sequence
from dataclasses import replace

from scrubjay.candidates import IMPORTANCES, Candidate, Claim, Position, Turn
from scrubjay.english.dates import find_date
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.graph.entities import entities_in
from scrubjay_extractor.graph.relations import mentions
from scrubjay_extractor.text.keys import essential, text_key
from scrubjay_extractor.text.vocabulary import EMPTY_WORDS
from scrubjay_extractor.text.words import Sentence, Word, capitalised, has_gap, lows, span_of, written

_WORD = re.compile(r"\w+")


def as_written(turn: Turn, text: str, span: tuple[int, int], words: Sequence[Word] = ()) -> Candidate:
    """`words` are those of the text, if it is English."""
    dated = find_date(lows(words), turn.said_at.date(), past=False)
    return Candidate(
        fact=text,
        importance_score=IMPORTANCES["fact"],
        tags=("fact",),
        claim=Claim(speaker_subject(turn.speaker).label, "states", text),
        position=position_of_text(turn, text),
        span=span,
        event_date=dated.day if dated else None,
        mentions=mentions(entities_in(words)),
    )


def position_of_text(turn: Turn, text: str) -> Position:
    return Position(f"{speaker_subject(turn.speaker).key}|states|{text_key(text)}")


def with_requested(turn: Turn, requested: list[Sentence], found: Sequence[Candidate]) -> list[Candidate]:
    """What must be remembered is marked so. If its clauses leave out a word that matters, it is kept whole too."""
    candidates = list(found)
    for sentence in requested:
        start, end = span = sentence.span or span_of(sentence.words)
        inside = [at for at, other in enumerate(candidates) if other.span[0] < end and start < other.span[1]]
        for at in inside:
            candidates[at] = replace(candidates[at], requested=True)
        needed = written([word for word in essential(sentence.words) if word.low not in EMPTY_WORDS]).lower()
        kept = " ".join(candidates[at].fact for at in inside).lower()
        if set(_WORD.findall(needed)) - set(_WORD.findall(kept)) and not has_gap(sentence.words):
            whole = as_written(turn, capitalised(written(sentence.words)), span, sentence.words)
            candidates.append(replace(whole, requested=True))
    return candidates
