import pytest


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        ("my friend omar works at google", ["omar works_at google"]),
        ("Our ingest pipeline depends on Kafka", ["ingest pipeline uses Kafka"]),
        ("Brandt Logistik is located in Bremen", ["Brandt Logistik located_in Bremen"]),
        ("Nadia reports to Felix", ["Nadia reports_to Felix"]),
        ("Lena founded Brightwave in 2019", ["Lena founded Brightwave"]),
        ("My cousin Li Wei studies at the University of Porto", ["Li Wei studies_at University of Porto"]),
        ("My neighbours Tom and Ada live in Oslo", ["Tom lives_in Oslo", "Ada lives_in Oslo"]),
        ("My friend Anna's husband Piotr works at Nokia", ["Anna has_husband Piotr", "Piotr works_at Nokia"]),
        ("My uncle Raj doesn't live in Oslo", []),
        ("Project Falcon depends on the billing service", ["Project Falcon uses billing service"]),
    ],
)
def test_relations(only, text, relations):
    assert [f"{edge.source} {edge.predicate} {edge.target}" for edge in only(text).relations] == relations


@pytest.mark.parametrize(
    ("text", "predicates"),
    [
        ("I try Pilates", ["tries"]),
        ("I'm a keen collector of Lego", []),
        ("I took my old bike for a ride with Tom", []),
    ],
)
def test_a_relation_is_the_speakers_own_verb_or_none(extract, text, predicates):
    candidates = extract(text, speaker="Ola").candidates
    assert [edge.predicate for candidate in candidates for edge in candidate.relations] == predicates


def test_a_named_speaker_is_the_subject(only):
    candidate = only("I live in Oslo", speaker="Ola")
    assert [(mention.name, mention.role) for mention in candidate.mentions] == [
        ("Ola", "subject"),
        ("Oslo", "mentioned"),
    ]
