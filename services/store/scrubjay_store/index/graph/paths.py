"""Walks along relations."""

from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import NamedTuple

from scrubjay_store.index.graph.postings import Arc
from scrubjay_store.index.graph.view import Entity, View

# A shop in a district of Vigo is in Vigo. But a branch of a firm need not be where the firm is.
CHAINS = {
    ("located_in", "located_in"): "located_in",
    ("located_in", "part_of"): "located_in",
    ("part_of", "part_of"): "part_of",
}
MAX_CHAIN = 8


class Step(NamedTuple):
    """A relation walked to `end`, with or against its direction. With several arcs, it is inferred from them."""

    source: Entity
    predicate: str
    target: Entity
    end: Entity
    arcs: tuple[Arc, ...]


def reach(view: View, start: Entity, hops: int, types: Collection[str] | None = None) -> dict[Entity, Entity]:
    """The entities within `hops`, nearest first, each with the one before it on a shortest path."""
    before = {start: start}
    frontier = [start]
    for _ in range(hops):
        reached = []
        for entity in frontier:
            for other, arcs in view.neighbours(entity).items():
                if other not in before and (types is None or any(arc.predicate in types for arc in arcs)):
                    before[other] = entity
                    reached.append(other)
        frontier = reached
    return before


def paths(view: View, start: Entity, hops: int, types: Collection[str] | None) -> Iterator[list[Step]]:
    """Each relation within `hops`, after a shortest path to it. Listing all paths would take exponential time."""
    yield from ([step] for step in inferred(view, start) if types is None or step.predicate in types)
    routes: dict[Entity, list[Step]] = {start: []}
    walked = set()
    for entity in reach(view, start, hops - 1, types):
        walked.add(entity)
        for step in stated(view, entity, types):
            if step.end not in walked:
                path = [*routes[entity], step]
                routes.setdefault(step.end, path)
                yield path


def stated(view: View, entity: Entity, types: Collection[str] | None = None) -> Iterator[Step]:
    own = {usage.spelling.key for usage in entity.usages}
    for other, arcs in view.neighbours(entity).items():
        for arc in arcs:
            if types is None or arc.predicate in types:
                source, target = (entity, other) if arc.source in own else (other, entity)
                yield Step(source, arc.predicate, target, other, (arc,))


def inferred(view: View, entity: Entity) -> Iterator[Step]:
    """What follows from chains of `located_in` and `part_of` that start or end here, and is not stated."""
    containing = cache(partial(_containing, view))
    frontier = containing(entity)
    known = {step[:3] for step in frontier}
    for _ in range(MAX_CHAIN - 1):
        chains, frontier = frontier, []
        for chain in chains:
            for step in containing(chain.end):
                first, second = (chain, step) if chain.source is entity else (step, chain)
                predicate = CHAINS.get((first.predicate, second.predicate))
                if predicate and first.target is second.source and step.end is not entity:
                    longer = Step(first.source, predicate, second.target, step.end, first.arcs + second.arcs)
                    if longer[:3] not in known:
                        known.add(longer[:3])
                        frontier.append(longer)
        yield from frontier


def _containing(view: View, entity: Entity) -> list[Step]:
    """One step for each relation, however many memories state it."""
    steps: dict[tuple[object, ...], Step] = {}
    for step in stated(view, entity, set(CHAINS.values())):
        steps.setdefault(step[:3], step)
    return list(steps.values())
