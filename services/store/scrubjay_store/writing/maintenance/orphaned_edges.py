"""Manual edges that have outlived an entity, and would come back to life if its name were said anew."""

from scrubjay_store.domain.records import ManualEdge, Memory
from scrubjay_store.index.graph.postings import entry_of


def orphaned_edges(memories: list[Memory], edges: list[ManualEdge]) -> list[ManualEdge]:
    """An archived memory may be restored, so a name counts for as long as any stored memory holds it."""
    edges = [edge for edge in edges if edge.kind != "link"]
    if not edges:
        return []
    names = {use.spelling.key for memory in memories for use in entry_of(memory).uses}
    return [edge for edge in edges if not names.issuperset((edge.source, edge.target))]
