"""What never becomes a memory, whatever rule it matches. To add a guard, write its file and list it here."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.guards.emptiness import says_nothing
from scrubjay_extractor.guards.errand import is_at_hand, is_errand
from scrubjay_extractor.guards.hypothetical import is_hypothetical
from scrubjay_extractor.guards.passing import is_passing
from scrubjay_extractor.guards.rambling import is_rambling
from scrubjay_extractor.guards.request import is_request
from scrubjay_extractor.guards.substance import is_settled
from scrubjay_extractor.guards.unresolved import is_unresolved
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.words import has_gap, lows

_IDLE = (is_rambling, is_passing, says_nothing, is_request, is_errand, is_at_hand)


def admitted(meanings: list[Meaning]) -> list[Meaning]:
    """The clauses of one sentence that may be remembered. The mere setting of a request is not."""
    kept = [m for m in meanings if is_readable(m) and (is_settled(m) or not any(guard(m) for guard in _IDLE))]
    if len(kept) < len(meanings) and any(phrases("asking").find(lows(m.clause.words)) for m in meanings):
        return [m for m in kept if m.predicate.is_listed or m.day]
    return kept


def is_readable(meaning: Meaning) -> bool:
    """It is whole, real, and clear out of its conversation."""
    return not (has_gap(meaning.clause.words) or is_unresolved(meaning) or is_hypothetical(meaning))
