"""Finds the memories that the graph joins to a search's best matches."""

from collections.abc import Iterator, Mapping
from heapq import nlargest

from scrubjay_store.graph.names import SELF_KEY
from scrubjay_store.graph.postings import CONTACT_ROLES, Entry
from scrubjay_store.graph.view import View

DEFAULT_HOPS = 2
BEAM = 8
"""How many memories each hop starts from."""
HUB = 48
"""An entity in more memories than this says nothing of how two of them are related."""
DECAY = 0.85


def spread(view: View, query: str, seeds: Mapping[str, float], hops: int) -> dict[str, float]:
    """A hop goes from a memory to those that share an entity or a link with it, and always loses score."""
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
    return found


def _joined(view: View, entry: Entry) -> Iterator[tuple[str, float]]:
    for tie, other in view.links(entry.memory.key):
        yield other.memory.key, DECAY * tie.strength
    involved = view.involved(entry)
    parties = {entity for entity, role in involved if role in CONTACT_ROLES or entity.key == SELF_KEY}
    for entity, _ in involved:
        if entity in parties or sum(view.count(usage) for usage in entity.usages) > HUB:
            continue
        others = view.entries(entity)
        for other in others:
            yield other.memory.key, DECAY * min(1, (3 / len(others)) ** 0.25)
