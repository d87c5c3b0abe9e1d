"""Ties that have outlived an entity, and would come back to life if its name were said anew."""

from scrubjay_store.graph.postings import entry_of
from scrubjay_store.records import Memory, Tie


def orphaned_ties(memories: list[Memory], ties: list[Tie]) -> list[Tie]:
    """An archived memory may be restored, so a name counts for as long as any stored memory holds it."""
    ties = [tie for tie in ties if tie.kind != "link"]
    if not ties:
        return []
    names = {use.spelling.key for memory in memories for use in entry_of(memory).uses}
    return [tie for tie in ties if not names.issuperset((tie.source, tie.target))]
