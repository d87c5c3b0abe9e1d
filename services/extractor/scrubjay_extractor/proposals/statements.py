"""The candidate for a clause that states something."""

from collections.abc import Iterator

from scrubjay.candidates import Candidate, Retraction, Turn
from scrubjay_extractor.claims.endings import endings, refuted
from scrubjay_extractor.claims.keywords import keywords_of
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.positions import position_of
from scrubjay_extractor.graph.relations import graph_of
from scrubjay_extractor.rules import fact, matching
from scrubjay_extractor.text.words import capitalised

Proposal = Candidate | Retraction


def stated(turn: Turn, meaning: Meaning, span: tuple[int, int]) -> Iterator[Proposal]:
    rules = matching(meaning) or [fact.RULE] * turn.verbatim
    if not rules:
        return
    position = position_of(meaning, turn.speaker)
    ended = endings(meaning, position, turn.speaker)
    mentioned, relations = graph_of(meaning, turn.speaker)
    yield Candidate(
        fact=capitalised(meaning.clause.text),
        importance_score=rules[0].importance,
        tags=tuple(rule.tag for rule in rules),
        claim=meaning.claim,
        position=position,
        span=span,
        ends=tuple(other for other in ended if "*" not in other.slot),
        refutes=refuted(meaning, position, turn.speaker),
        hedged=meaning.clause.hedged,
        event_date=meaning.day,
        keywords=keywords_of(meaning),
        mentions=mentioned,
        relations=relations,
    )
    # The store looks a pattern up among the memories, which it does for retractions only.
    if patterns := tuple(other for other in ended if "*" in other.slot):
        yield Retraction(span=span, positions=patterns)
