"""Long talk with no name, number or date in it, and views on the world at large."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.guards.substance import LONGEST_CLAUSE, count_nouns, is_specific
from scrubjay_extractor.rules.sentiment import is_feeling
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.words import lows

_INDIRECT = frozenset({"how", "what", "why", "their", "him", "them"})
_LONGEST_UNSPECIFIC = 16


def is_rambling(meaning: Meaning) -> bool:
    clause = meaning.clause
    if (
        meaning.predicate.rule
        or phrases("taste").find(lows(clause.words))
        or is_specific(meaning)
        or is_feeling(meaning)
    ):
        return len(clause.words) > LONGEST_CLAUSE
    is_view = clause.hedged and clause.reporter is not None and meaning.subject.kind in ("named", "thing")
    is_indirect = (
        len(clause.rest) > 5
        and not _INDIRECT.isdisjoint(lows(clause.rest))
        and meaning.predicate.name not in ("learn", "struggle")
    )
    is_habit = (
        clause.verb.tag in ("VBP", "VB")
        and meaning.tense == "present"
        and not clause.hedged
        and meaning.subject.kind == "speaker"
        and count_nouns(clause.rest) > 3
    )
    return len(clause.words) > (LONGEST_CLAUSE if is_habit else _LONGEST_UNSPECIFIC) or is_view or is_indirect
