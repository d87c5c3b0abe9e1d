"""What a viewer sees is a function of what they may see, and of nothing else."""

from datetime import timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from scrubjay_store.domain.records import Audience, Memory
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.graph import paths
from scrubjay_store.index.graph.entity_graph import EntityGraph
from tests.unit.store.graph.builders import NOW, edge, graph_of, key, memory

NAMES = [
    "Redis",
    "redis",
    "Redis cache",
    "token",
    "tokens",
    "Ivan",
    "Ivan Petrov",
    "Ivan Orlov",
    "ivan@example.com",
    "Kazan",
]
KEYS = [f"m{number}" for number in range(12)]
VIEWER = Viewer(agent_id="mine")

names = st.sampled_from(NAMES)
audiences = st.sampled_from(
    [Audience(), Audience(), Audience("agent", "mine"), Audience("agent", "other"), Audience("run", "mine")]
)
types = st.sampled_from(["person", "technology", "concept"])
memories = st.builds(
    lambda key, one, other, types, predicate, **options: memory(
        key, f"*{one}:{types[0]}", f"{other}:{types[1]}", relations=[(one, predicate, other)], **options
    ),
    st.sampled_from(KEYS),
    names,
    names,
    st.tuples(types, types),
    st.sampled_from(["uses", "located_in", "part_of"]),
    audience=audiences,
    status=st.sampled_from(["active", "active", "active", "superseded", "archived"]),
    expires_at=st.sampled_from([None, None, NOW, NOW + timedelta(1)]),
    speaker=st.sampled_from([None, None, "Ivan", "Ivan Orlov <ivan@example.com>"]),
)
edges = st.one_of(
    st.builds(edge, st.just("merge"), names, names, audience=audiences),
    st.builds(
        edge,
        st.just("relation"),
        names,
        names,
        st.just("knows"),
        audience=audiences,
        evidence=st.sampled_from([None, *KEYS]),
    ),
    st.builds(edge, st.just("link"), st.sampled_from(KEYS), st.sampled_from(KEYS), audience=audiences),
)
histories = st.lists(st.one_of(memories, memories, memories, edges), min_size=6, max_size=30)
quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)


def everything(graph):
    view = graph.view(VIEWER, NOW)
    entities = {
        entity.key: (
            entity.name,
            entity.type,
            view.aliases(entity),
            sorted(entry.memory.key for entry in view.entries(entity)),
            [
                [(step.end.key, step.predicate, step.arcs) for step in path]
                for path in paths.paths(view, entity, 3, None)
            ],
        )
        for entity in view.entities()
    }
    return entities, [[*graph.expand({key: 0.9}, 3, VIEWER, NOW).items()] for key in KEYS]


def latest(records):
    return list({record.key: record for record in records}.values())


def visible(record):
    if not isinstance(record, Memory):
        return VIEWER.sees(record.audience)
    return VIEWER.sees(record.origin.audience) and record.status == "active" and record.content.expires_at != NOW


@quick
@given(histories)
def test_what_is_hidden_or_over_leaves_no_trace(history):
    records = latest(history)
    assert everything(graph_of(*records)) == everything(graph_of(*filter(visible, records)))


@quick
@given(st.lists(st.tuples(st.one_of(*[memories] * 5, edges), st.booleans(), st.booleans()), min_size=8, max_size=24))
def test_each_write_leaves_what_a_fresh_load_in_another_order_gives(steps):
    graph, records = EntityGraph(), {}
    for record, erase, read_all in steps:
        if erase and not read_all and isinstance(record, Memory):
            graph.drop_memories([record.key])
            records.pop(record.key, None)
        else:
            (graph.put_memories if isinstance(record, Memory) else graph.put_edges)([record])
            records[record.key] = record
        if read_all:
            assert everything(graph) == everything(graph_of(*reversed(records.values())))
        else:
            graph.expand({record.key: 1}, 1, VIEWER, NOW)


@quick
@given(st.text("aZé <>@.,'\"-&+1s\u0301🙂", max_size=12))
def test_any_text_names_an_entity_that_answers_to_it(text):
    view = graph_of(memory("a", speaker=text or None), memory("b", f"{text} :technology")).view(VIEWER, NOW)
    assert view.entity(key(f"{text} ")) in view.entities()
