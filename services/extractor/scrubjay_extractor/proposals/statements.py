"""The candidate for a clause that states something."""

from collections.abc import Iterator
from dataclasses import replace

from scrubjay.candidates import IMPORTANCES, TODO_KEYWORDS, TODO_TAGS, Candidate, Retraction, Turn
from scrubjay.english.durations import end_of_period
from scrubjay_extractor.claims.denials import ended_by
from scrubjay_extractor.claims.implications import refuted, ruled_out
from scrubjay_extractor.claims.keywords import keywords_of
from scrubjay_extractor.claims.lifetime import lifetime
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.positions import position_of
from scrubjay_extractor.graph.relations import graph_of
from scrubjay_extractor.rules import matching
from scrubjay_extractor.text.words import capitalised, lows

Proposal = Candidate | Retraction


def stated(turn: Turn, meaning: Meaning, span: tuple[int, int]) -> Iterator[Proposal]:
    if not (tags := matching(meaning) or ("fact",) * turn.verbatim):
        return
    candidate = _candidate(turn, meaning, span, tags)
    position = candidate.position
    named = dict.fromkeys((*ended_by(meaning, position, turn.speaker), *ruled_out(meaning, position)))
    ended = [other for other in named if other.slot != position.slot]
    lasts, until = lifetime(meaning, turn.said_at.date())
    yield replace(
        candidate,
        ends=tuple(other for other in ended if "*" not in other.slot),
        refutes=refuted(meaning, position, turn.speaker),
        lasts=lasts,
        until=until,
    )
    # The store looks a pattern up among the memories, which it does for retractions only.
    if patterns := tuple(other for other in ended if "*" in other.slot):
        yield Retraction(span=span, positions=patterns)


def to_do(turn: Turn, meaning: Meaning, span: tuple[int, int]) -> Candidate:
    """Like a reminder, it is `lasting`: a task that is overdue is still open."""
    due = meaning.day or end_of_period(lows(meaning.clause.words), turn.said_at.date())
    candidate = _candidate(turn, meaning, span, TODO_TAGS)
    return replace(candidate, event_date=due, keywords=TODO_KEYWORDS)


def _candidate(turn: Turn, meaning: Meaning, span: tuple[int, int], tags: tuple[str, ...]) -> Candidate:
    mentioned, relations = graph_of(meaning, turn.speaker)
    return Candidate(
        fact=capitalised(meaning.clause.text),
        importance_score=IMPORTANCES[tags[0]],
        tags=tags,
        claim=meaning.claim,
        position=position_of(meaning, turn.speaker),
        span=span,
        hedged=meaning.clause.hedged,
        event_date=meaning.day,
        keywords=keywords_of(meaning),
        mentions=mentioned,
        relations=relations,
    )
