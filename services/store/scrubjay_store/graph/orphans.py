"""Ties that have outlived an entity, and would come back to life if its name were said anew."""

from scrubjay_store.graph.postings import entry_of
from scrubjay_store.records import Tie
from scrubjay_store.replica import Replica


def orphaned_ties(replica: Replica) -> list[Tie]:
    """An archived memory may be restored, so a name counts for as long as any stored memory holds it."""
    ties = [tie for tie in replica.ties.values() if tie.kind != "link"]
    if not ties:
        return []
    names = {use.spelling.key for memory in replica.memories.values() for use in entry_of(memory).uses}
    return [tie for tie in ties if not names.issuperset((tie.source, tie.target))]
