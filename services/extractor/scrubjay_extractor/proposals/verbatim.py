"""A fact that was posted directly gives exactly one candidate, whatever its text holds."""

from dataclasses import replace

from scrubjay.candidates import Candidate, Claim, Extraction, Position, Turn
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.graph.entities import entities_in
from scrubjay_extractor.graph.relations import mentions
from scrubjay_extractor.proposals.extraction import extraction_of
from scrubjay_extractor.rules import fact
from scrubjay_extractor.text.dates import find_date
from scrubjay_extractor.text.words import Sentence

_NO_PATTERN = str.maketrans("*?[", "∗？［")
_LEFT_OUT = 3
"""How many words a claim may leave out ("the user", "actually") and still stand for the whole text."""


def verbatim_extraction(turn: Turn, sentences: list[Sentence]) -> Extraction:
    found = extraction_of(turn, sentences)
    parts = found.candidates or (_unparsed(turn, sentences),)
    best = max(parts, key=lambda part: part.importance_score)
    is_whole = len(parts) == len(sentences) == 1 and len(turn.text.split()) - len(best.fact.split()) < _LEFT_OUT
    merged = replace(
        best,
        fact=turn.text,
        span=(0, len(turn.text)),
        position=best.position if is_whole else _position_of_text(turn),
        ends=best.ends if is_whole else tuple(dict.fromkeys(ended for part in parts for ended in _replaced_by(part))),
        tags=tuple(dict.fromkeys(tag for part in parts for tag in part.tags)),
        keywords=tuple(dict.fromkeys(word for part in parts for word in part.keywords)),
        mentions=tuple(dict.fromkeys(mention for part in parts for mention in part.mentions)),
        relations=tuple(dict.fromkeys(relation for part in parts for relation in part.relations)),
    )
    return Extraction((merged,), found.retractions)


def _replaced_by(part: Candidate) -> tuple[Position, ...]:
    """A text of several claims shares no slot with any of them, so it has to end their old values by name."""
    if part.hedged or not (part.position.value or part.claim.negated):
        return part.ends
    return *part.ends, part.position if part.claim.negated else Position(part.position.slot)


def _position_of_text(turn: Turn) -> Position:
    text = " ".join(turn.text.casefold().translate(_NO_PATTERN).split()).rstrip(".!。")
    return Position(f"{speaker_subject(turn.speaker).key}|states|{text}")


def _unparsed(turn: Turn, sentences: list[Sentence]) -> Candidate:
    dated = find_date([word.low for sentence in sentences for word in sentence.words], turn.said_at.date(), past=False)
    return Candidate(
        fact=turn.text,
        importance_score=fact.RULE.importance,
        tags=(fact.RULE.tag,),
        claim=Claim(speaker_subject(turn.speaker).label, "states", turn.text),
        position=_position_of_text(turn),
        span=(0, len(turn.text)),
        event_date=dated.day if dated else None,
        mentions=mentions(entity for sentence in sentences for entity in entities_in(sentence.words)),
    )
