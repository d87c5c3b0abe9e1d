"""Clauses that can't be a memory, whatever they say. Whether one is worth keeping is for the store's screen."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.guards.hypothetical import is_hypothetical
from scrubjay_extractor.guards.unresolved import is_unresolved
from scrubjay_extractor.text.words import has_gap


def is_readable(meaning: Meaning) -> bool:
    """It is whole, real, and clear out of its conversation."""
    return not (has_gap(meaning.clause.words) or is_unresolved(meaning) or is_hypothetical(meaning))
