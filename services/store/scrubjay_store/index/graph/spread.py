"""Finds the memories that the graph joins to a search's best matches."""

from collections.abc import Iterator, Mapping
from heapq import nlargest
from math import sqrt

from scrubjay_store.index.graph.postings import CONTACT_ROLES, GraphEntry
from scrubjay_store.index.graph.view import View, recency

DEFAULT_HOPS = 2
BEAM = 3
"""How many memories each hop starts from."""
DECAY = 0.8
"""Each hop multiplies the score by this."""
FEW = 3
"""Through an entity in more memories than this, a hop lowers the score further."""
HUB = 48
"""An entity in more memories than this says nothing of how two of them are related."""


def spread(view: View, seeds: Mapping[str, float], hops: int) -> dict[str, float]:
    """A hop goes from a memory to those that share an entity or a link with it. The latest come first."""
    found: dict[str, float] = {}
    frontier = seeds
    for _ in range(hops):
        reached: dict[str, float] = {}
        for score, key in nlargest(BEAM, ((score, key) for key, score in frontier.items())):
            if entry := view.entry(key):
                for other, share in _joined(view, entry):
                    if score * share > max(seeds.get(other, 0), found.get(other, 0)):
                        found[other] = reached[other] = score * share
        frontier = reached
    entries = view.postings.entries
    return {key: found[key] for key in sorted(found, key=lambda key: recency(entries[key].memory), reverse=True)}


def _joined(view: View, entry: GraphEntry) -> Iterator[tuple[str, float]]:
    for edge, other in view.links(entry.memory.key):
        yield other.memory.key, DECAY * edge.strength
    involved = view.involved(entry)
    parties = {entity for entity, role in involved if role in CONTACT_ROLES}
    for entity, _ in involved:
        if entity not in parties and sum(map(view.count, entity.usages)) <= HUB:
            others = view.entries(entity)
            share = DECAY * min(1, sqrt(FEW / len(others)))
            yield from ((other.memory.key, share) for other in others)
