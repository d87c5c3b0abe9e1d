import pytest

from scrubjay_store.index.graph import paths
from scrubjay_store.index.graph.spread import HUB
from tests.unit.store.graph.builders import ANYONE, NOW, edge, graph_of, key, memory, stating, view_of

CHAIN = [
    stating("Ivan", "leads", "Acme"),
    stating("Acme", "located_in", "Kazan"),
    stating("Kazan", "part_of", "Tatarstan"),
    stating("Tatarstan", "part_of", "Russia"),
]


def stated_paths(records, start, hops, types=None):
    view = view_of(*records)
    found = paths.paths(view, view.entity(key(start)), hops, types)
    return [[step.end.name for step in path] for path in found if len(path[0].arcs) == 1]


def inferred(records, start):
    view = view_of(*records)
    return {(s.source.name, s.predicate, s.target.name) for s in paths.inferred(view, view.entity(key(start)))}


@pytest.mark.parametrize(
    ("start", "hops", "types", "expected"),
    [
        ("Ivan", 1, None, [["Acme"]]),
        ("Ivan", 3, None, [["Acme"], ["Acme", "Kazan"], ["Acme", "Kazan", "Tatarstan"]]),
        ("Kazan", 2, {"located_in", "leads"}, [["Acme"], ["Acme", "Ivan"]]),
        ("Ivan", 3, {"located_in"}, []),
    ],
)
def test_paths_go_either_way_along_the_types_asked_for(start, hops, types, expected):
    assert stated_paths(CHAIN, start, hops, types) == expected


def test_a_cycle_gives_each_relation_once():
    ring = [stating("A1", "calls", "B1"), stating("B1", "calls", "C1"), stating("C1", "calls", "A1")]
    assert stated_paths(ring, "A1", 3) == [["B1"], ["C1"], ["B1", "C1"]]


def test_containment_is_inferred_from_both_ends():
    assert inferred(CHAIN, "Acme") == {("Acme", "located_in", "Tatarstan"), ("Acme", "located_in", "Russia")}
    assert inferred(CHAIN, "Russia") == {("Kazan", "part_of", "Russia"), ("Acme", "located_in", "Russia")}


@pytest.mark.parametrize(
    "records",
    [
        [stating("Acme", "located_in", "Kazan"), stating("Borealis", "located_in", "Kazan")],
        [stating("Acme", "part_of", "Borealis"), stating("Borealis", "located_in", "Oslo")],
        [stating("Acme", "part_of", "Borealis"), stating("Borealis", "part_of", "Acme")],
        [stating("Acme", "uses", "Borealis"), stating("Borealis", "uses", "Redis")],
        [*CHAIN[:3], stating("Acme", "located_in", "Tatarstan")],
    ],
)
def test_nothing_else_is_inferred(records):
    assert inferred(records, "Acme") == set()


def expand(records, seeds, hops):
    return graph_of(*records).expand(seeds, hops, ANYONE, NOW)


@pytest.mark.parametrize("hops", range(4))
def test_each_hop_reaches_one_memory_further_for_a_lower_score(hops):
    found = expand(CHAIN, {CHAIN[0].key: 0.8}, hops)
    assert len(found) == hops
    scores = [0.8, *(found[record.key] for record in CHAIN[1 : hops + 1])]
    assert scores == sorted(set(scores), reverse=True)


def test_a_link_added_by_hand_is_a_hop():
    assert list(expand([memory("a"), memory("b"), edge("link", "b", "a", "supports")], {"a": 0.8}, 1)) == ["b"]


@pytest.mark.parametrize(
    "records",
    [
        [memory(f"m{number}", "Acme:organization") for number in range(HUB + 1)],
        [memory(f"m{number}", "*Ana:person", speaker="Ana") for number in range(2)],
    ],
    ids=["a hub", "the speaker"],
)
def test_what_most_memories_share_joins_none(records):
    assert expand(records, {"m0": 0.9}, 3) == {}
