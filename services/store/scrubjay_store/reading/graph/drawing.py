"""Nodes and edges for a set of memories."""

from collections.abc import Iterator
from heapq import nlargest

import numpy as np

from scrubjay.schemas.graph import Edge, Graph, GraphRequest, Node
from scrubjay_store.domain import fading
from scrubjay_store.domain.records import Memory
from scrubjay_store.index.graph.postings import Arc, GraphEntry
from scrubjay_store.index.graph.view import Entity, recency
from scrubjay_store.index.user_index import RELATED_COSINE
from scrubjay_store.reading.graph.graph_reader import GraphReader

INVOLVES_STRENGTH = 0.7
RELATED_COUNT = 5


def draw(reader: GraphReader, request: GraphRequest) -> Graph:
    entries = _chosen(reader, request)
    memories = {entry.memory.key: entry.memory for entry in entries}
    involved = {entry.memory.key: reader.view.involved(entry) for entry in entries}
    clusters = _clusters(involved)
    public = reader.public

    nodes = [_memory_node(reader, memory, clusters.get(key)) for key, memory in memories.items()]
    edges = []
    entities: dict[Entity, list[Memory]] = {}
    for key, pairs in involved.items():
        for entity, role in pairs:
            entities.setdefault(entity, []).append(memories[key])
            edges.append(_edge(reader, key, "involves", entity.key, INVOLVES_STRENGTH, evidence=key, role=role))

    for source, arc, target in _relations(reader, entries, list(entities)):
        strength = fading.strength(reader.cached.memories[arc.evidence], reader.now) if arc.evidence else 1
        edges.append(
            _edge(
                reader,
                source.key,
                arc.predicate,
                target.key,
                strength,
                evidence=arc.evidence,
                manual_edge=arc.manual_edge,
            )
        )
        for end in (source, target):
            if end not in entities:
                entities[end] = [max((entry.memory for entry in reader.view.entries(end)), key=recency)]

    for entity, its_memories in entities.items():
        cluster = clusters.get(entity.key) or _only({clusters.get(memory.key) for memory in its_memories})
        nodes.append(
            Node(
                id=public(entity.key),
                kind="contact" if any(usage.contact for usage in entity.usages) else "entity",
                label=entity.name,
                importance=max(memory.content.importance for memory in its_memories),
                source=its_memories[0].origin.source,
                cluster=cluster and public(cluster),
                type=entity.type,
            )
        )

    links = {link[:3]: link[3] for link in (*_related(reader, list(memories)), *_derived_links(reader, entries))}
    edges += [_edge(reader, *link, strength) for link, strength in links.items()]
    by_hand = {
        edge.key: edge for key in memories for edge, other in reader.view.links(key) if other.memory.key in memories
    }
    edges += [
        _edge(reader, edge.source, edge.type, edge.target, edge.strength, manual_edge=key)
        for key, edge in sorted(by_hand.items())
    ]
    for former in _replaced(reader, memories):
        nodes.append(_memory_node(reader, former, None))
        edges.append(_edge(reader, str(reader.cached.successor(former)), "supersedes", former.key, 1))
    return Graph(nodes=nodes, edges=edges)


def _chosen(reader: GraphReader, request: GraphRequest) -> list[GraphEntry]:
    """The latest memories: of all, of an entity, or of those that share an entity or a link with a memory."""
    view, centre = reader.view, None
    if request.around is None:
        entries = [entry for entry in view.postings.entries.values() if view.sees(entry.limits)]
    elif centre := view.entry(reader.key(request.around)):
        near = [centre, *(other for _, other in view.links(centre.memory.key))]
        near += filter(None, map(view.entry, centre.memory.conflicts_with))
        near += (other for entity, _ in view.involved(centre) for other in view.entries(entity))
        entries = list({entry.memory.key: entry for entry in near}.values())
    else:
        entries = view.entries(reader.find(request.around, "around"))
    # Memories mostly arrive oldest first, which is the slowest order for a heap of the latest.
    return nlargest(request.limit, reversed(entries), key=lambda entry: (entry is centre, *recency(entry.memory)))


def _relations(
    reader: GraphReader, entries: list[GraphEntry], entities: list[Entity]
) -> Iterator[tuple[Entity, Arc, Entity]]:
    """Those that the memories state, and those added by hand to the entities."""
    view = reader.view
    keys = (usage.spelling.key for entity in entities for usage in entity.usages)
    by_hand = {
        arc.manual_edge: arc
        for key in keys
        for arc in view.postings.arcs.get(key, ())
        if arc.manual_edge and view.holds(arc)
    }
    for arc in (*(arc for entry in entries for arc in entry.arcs), *(by_hand[edge] for edge in sorted(by_hand))):
        source, target = view.entity(arc.source), view.entity(arc.target)
        if source and target and source is not target:
            yield source, arc, target


Link = tuple[str, str, str, float]


def _related(reader: GraphReader, keys: list[str]) -> Iterator[Link]:
    """Each memory's nearest among those shown, from the later of a pair to the earlier."""
    vectors = reader.cached.index.memory_vectors(keys)
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, 0)
    for row in np.flatnonzero((cosines >= RELATED_COSINE).any(axis=1)):
        close = np.flatnonzero(cosines[row] >= RELATED_COSINE)
        for column in close[np.argsort(-cosines[row, close], kind="stable")[:RELATED_COUNT]]:
            later, earlier = sorted((row, column))
            yield keys[later], "related", keys[earlier], min(float(cosines[later, earlier]), 1)


def _derived_links(reader: GraphReader, entries: list[GraphEntry]) -> Iterator[Link]:
    """`supports` leads to the first memory that stated the same relation, `contradicts` to a disputed one."""
    view = reader.view
    first_to_state: dict[tuple[object, ...], str] = {}
    earlier = set()
    for entry in reversed(entries):
        key = entry.memory.key
        earlier.add(key)
        for arc in entry.arcs:
            first = first_to_state.setdefault((view.entity(arc.source), arc.predicate, view.entity(arc.target)), key)
            if first != key and first not in entry.memory.conflicts_with:
                yield key, "supports", first, fading.strength(entry.memory, reader.now)
        yield from ((key, "contradicts", other, 1) for other in entry.memory.conflicts_with if other in earlier)


def _replaced(reader: GraphReader, shown: dict[str, Memory]) -> list[Memory]:
    memories = reader.cached.memories.values()
    return sorted((memory for memory in memories if reader.cached.successor(memory) in shown), key=recency)


def _clusters(involved: dict[str, list[tuple[Entity, str]]]) -> dict[str, str]:
    """For memories, people and organisations: the least key among the people and organisations joined to them."""
    joined: dict[str, list[str]] = {}
    parties = set()
    for key, pairs in involved.items():
        for entity, _ in pairs:
            if entity.type in ("person", "organization"):
                parties.add(entity.key)
                joined.setdefault(key, []).append(entity.key)
                joined.setdefault(entity.key, []).append(key)
    clusters: dict[str, str] = {}
    for party in sorted(parties):
        pending = [party]
        while pending:
            if (key := pending.pop()) not in clusters:
                clusters[key] = party
                pending += joined[key]
    return clusters


def _only(clusters: set[str | None]) -> str | None:
    return clusters.pop() if len(clusters) == 1 else None


def _memory_node(reader: GraphReader, memory: Memory, cluster: str | None) -> Node:
    return Node(
        id=reader.public(memory.key),
        kind="memory",
        label=memory.content.fact,
        importance=memory.content.importance,
        source=memory.origin.source,
        cluster=cluster and reader.public(cluster),
        project=memory.origin.project,
        superseded=memory.status == "superseded",
    )


def _edge(
    reader: GraphReader,
    source: str,
    type_: str,
    target: str,
    strength: float,
    *,
    evidence: str = "",
    manual_edge: str = "",
    role: str | None = None,
) -> Edge:
    return Edge(
        id=reader.public(manual_edge) if manual_edge else None,
        source=reader.public(source),
        target=reader.public(target),
        type=type_,
        strength=round(strength, 4),
        evidence_memory_id=reader.public(evidence) if evidence else None,
        role=role,
    )
