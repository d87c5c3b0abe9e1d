from datetime import timedelta

import pytest

from scrubjay_store.writing.maintenance.duplicate_entities import agree
from tests.unit.store.graph.builders import ANYONE, NOW, edge, entity_names, graph_of, key, memory, named, view_of


@pytest.mark.parametrize(
    ("mentions", "name"),
    [
        (["Redis:technology", "redis:technology", "REDIS:concept"], "Redis"),
        (["Node.js:technology", "NodeJS:technology", "node js:technology"], "NodeJS"),
        (["Acme:organization", "Acme, Inc.:organization", "ACME Corp:organization"], "Acme"),
        (["Marsh & Reed:organization", "Marsh and Reed Ltd:organization"], "Marsh & Reed"),
        (["IBM:organization", "I.B.M.:organization"], "IBM"),
        (["Tromsø:place", "Tromso:place"], "Tromso"),
        (["Zürich:place", "Zurich:place"], "Zurich"),
        (["Dr. Okafor:person", "Okafor:person", "Okafor's:person"], "Okafor"),
        (["the billing API:technology", "billing API:technology"], "billing API"),
        (["retry policies:concept", "retry policy:concept"], "retry policy"),
        (["Redis:technology", "Redis cache:technology", "Redis connection pool:concept"], "Redis"),
        (["Project Heron:project", "Heron:project"], "Heron"),
        (["Ivan:person", "*Ivan Petrov:person"], "Ivan Petrov"),
    ],
)
def test_variants_are_one_entity(mentions, name):
    assert entity_names(view_of(*named(*mentions))) == [name]


@pytest.mark.parametrize(
    "mentions",
    [
        ["Python 2:technology", "Python 3:technology", "Python:technology"],
        ["Python 3.11:technology", "Python 31.1:technology"],
        ["C:technology", "C++:technology", "C#:technology"],
        ["Dana:person", "Diana:person"],
        ["Andrea:person", "Andreas:person"],
        ["Windows:technology", "window:concept"],
        ["payments:concept", "payments API:technology", "payments team:organization"],
        ["Oslo:place", "Oslo cluster:technology"],
        ["Apple:organization", "Apple Records:organization"],
        ["Ivan:person", "*Ivan Petrov:person", "*Ivan Sokolov:person"],
        ["Paris:place", "*Paris Okoro:person"],
        ["🙂:concept", "🙁:concept"],
    ],
)
def test_look_alikes_stay_apart(mentions):
    assert len(view_of(*named(*mentions)).entities()) == len(mentions)


@pytest.mark.parametrize(
    ("speakers", "contacts"),
    [
        (["John", "John <john@example.com>", "@john", "JOHN@example.com"], ["John"]),
        (["John", "john@example.com"], ["John"]),
        ([" John ", " "], ["John"]),
        (["John", '"Smith, John" <js@example.com>', "john.smith@example.org", "js@example.com"], ["John Smith"]),
        (["John Smith", "John Brown", "John"], ["John", "John Brown", "John Smith"]),
        (["john@example.com", "john@example.org", "John"], ["John", "john@example.com", "john@example.org"]),
        (["John Smith <js@example.com>", "john@example.org"], ["John Smith", "john@example.org"]),
    ],
)
def test_contacts_join_unless_ambiguous(speakers, contacts):
    view = view_of(*(memory(speaker, speaker=speaker) for speaker in speakers))
    assert entity_names(view) == contacts


@pytest.mark.parametrize(
    ("fact", "entities"),
    [
        ("My mentor is Harry Potter", 1),
        ("I work with Harry Potter", 1),
        ("I am reading Harry Potter", 2),
        ("Noor loves Harry Potter", 2),
    ],
)
def test_a_given_name_joins_only_someone_whom_the_speaker_knows(fact, entities):
    view = view_of(memory("a", "*Harry:person"), memory("b", "Harry Potter:person", fact=fact))
    assert len(view.entities()) == entities


@pytest.mark.parametrize(
    ("one", "other", "type_", "expected"),
    [
        ("Postgres", "PostgreSQL", "technology", True),
        ("auth service", "authentication service", "project", True),
        ("University of Leeds", "Leeds University", "organization", True),
        ("Ivan Petrov", "Ivan S. Petrov", "person", True),
        ("Python 2", "Python 3", "technology", False),
        ("Dana Reyes", "Diana Reyes", "person", False),
        ("Daniel Reyes", "Daniela Reyes", "person", False),
        ("authorization service", "authentication service", "project", False),
        ("Niger", "Nigeria", "place", False),
        ("North Campus", "South Campus", "organization", False),
        ("Henry VII", "Henry VIII", "concept", False),
        ("Studio A", "Studio B", "organization", False),
    ],
)
def test_the_guards_on_cosine(one, other, type_, expected):
    view = view_of(*named(f"{one}:{type_}", f"{other}:{type_}"))
    assert agree(view.usage(key(one)), view.usage(key(other))) is expected


def test_an_entity_lists_its_other_names_and_answers_to_them():
    view = view_of(memory("a", speaker="John Smith <js@example.com>"), memory("b", "John:person"))
    entity = view.entity(key("John"))
    assert entity is view.entity(key("js@example.com"))
    assert view.aliases(entity) == ["John", "js@example.com"]


def test_the_type_is_what_most_memories_say_and_concept_only_for_want_of_another():
    view = view_of(*named("Kafka:concept", "Kafka:concept", "Kafka:concept", "Kafka:person", *["Kafka:technology"] * 2))
    assert view.entity(key("Kafka")).type == "technology"


def test_merges_chain_and_the_latest_decides_the_name():
    later = edge("merge", "Robert", "Bert", created_at=NOW + timedelta(1))
    graph = graph_of(*named("Bob:person", "Robert:person", "Bert:person"), edge("merge", "Bob", "Robert"), later)
    assert entity_names(graph.view(ANYONE, NOW)) == ["Bert"]
    graph.drop_memories(["m2"])
    assert entity_names(graph.view(ANYONE, NOW)) == ["Robert"]
    graph.drop_memories(["m1"])
    assert entity_names(graph.view(ANYONE, NOW)) == ["Bob"]


def test_an_expired_memory_leaves_without_a_write():
    soon = NOW + timedelta(hours=1)
    looked_at, unread = (graph_of(memory("a", "Oslo:place", expires_at=soon)) for _ in range(2))
    assert entity_names(looked_at.view(ANYONE, NOW)) == ["Oslo"]
    unread.view(ANYONE, NOW)
    assert looked_at.view(ANYONE, soon).entities() == unread.view(ANYONE, soon).entities() == []
