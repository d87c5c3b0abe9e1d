"""What would, could or nearly did happen."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.words import lows

_UNREAL = frozenset({"would", "could", "should"})


def is_hypothetical(meaning: Meaning) -> bool:
    clause = meaning.clause
    helpers = lows(clause.middle)
    if (
        phrases("supposing").find(lows(clause.lead) + helpers * (clause.tense == "past"))
        or clause.subject[0].low == "if"
    ):
        return True
    if "could" in helpers and clause.verb.low == "be" and len(clause.rest) <= 3 and meaning.subject.kind == "speaker":
        return False  # a hedge: "I could be anaemic"
    is_unreal = not _UNREAL.isdisjoint(helpers)
    if "if" in lows(clause.rest) and (is_unreal or meaning.tense == "future" or clause.hedged):
        return True
    is_taste = meaning.predicate.name in ("likes", "prefers") and meaning.subject.kind == "speaker"
    return is_unreal and not (
        is_taste or "rather" in helpers or "never" in helpers or ("could" in helpers and clause.negated)
    )
