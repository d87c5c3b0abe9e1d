"""The candidate for a clause that states something."""

from collections.abc import Iterator
from dataclasses import replace

from scrubjay.candidates import IMPORTANCES, TODO_KEYWORDS, TODO_TAGS, Candidate, Retraction, Turn
from scrubjay.english.durations import end_of_period
from scrubjay_extractor.claims.keywords import keywords_of
from scrubjay_extractor.claims.lifetime import lifetime
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.positions import position_of
from scrubjay_extractor.graph.relations import graph_of
from scrubjay_extractor.rules import fact, matching
from scrubjay_extractor.text.words import capitalised, lows

Proposal = Candidate | Retraction


def stated(turn: Turn, meaning: Meaning, span: tuple[int, int]) -> Iterator[Proposal]:
    if not (tags := matching(meaning) or ("fact",) * turn.verbatim):
        return
    candidate = _candidate(turn, meaning, span, tags)
    lasts, until = lifetime(meaning, turn.said_at.date())
    doubtful = tags[0] == "fact" and not candidate.position.value and fact.is_doubtful(meaning)
    yield replace(candidate, lasts=lasts, until=until, doubtful=doubtful)


def to_do(turn: Turn, meaning: Meaning, span: tuple[int, int]) -> Candidate:
    """Like a reminder, it is `lasting`: a task that is overdue is still open."""
    due = meaning.day or end_of_period(lows(meaning.clause.words), turn.said_at.date())
    candidate = _candidate(turn, meaning, span, TODO_TAGS)
    return replace(candidate, event_date=due, keywords=TODO_KEYWORDS)


def _candidate(turn: Turn, meaning: Meaning, span: tuple[int, int], tags: tuple[str, ...]) -> Candidate:
    mentioned, relations = graph_of(meaning, turn.speaker)
    # Unless a rule bears the guess out, the words stand as they were typed: "Used outdoors, so no grey on grey".
    is_guess = meaning.clause.words[0].guessed and tags[0] in ("fact", "sentiment") and not turn.verbatim
    return Candidate(
        fact=capitalised(meaning.clause.text.removeprefix("I ") if is_guess else meaning.clause.text),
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
