import pytest

from benchmarks.changes import fate
from benchmarks.datasets import History, Label, Question
from benchmarks.recall import answer_terms

MEMORIES = [
    {"fact": "I like jazz", "status": "superseded", "sources": [{"message_id": "m1"}]},
    {"fact": "I keep bees", "status": "active", "sources": [{"message_id": "m1"}]},
]


@pytest.mark.parametrize(
    ("said", "words", "expected"),
    [
        ("m1", "jazz", "ended"),
        ("m1", "bees", "kept"),
        ("m1", "opera", "missed"),
        ("m1", "", "ended"),
        ("m2", "", "missed"),
    ],
)
def test_a_labels_fate(said, words, expected):
    assert fate(Label([said], words), MEMORIES) == expected


@pytest.mark.parametrize(("answer", "terms"), [("A red kite", {"red"}), ("A blue kite", set()), ("The kite", set())])
def test_only_an_answer_that_the_evidence_has_is_looked_for(answer, terms):
    history = History("h", [{"id": "m1", "content": "I flew a red kite."}, {"id": "m2", "content": "A blue sky."}])
    assert answer_terms(history, Question("Which kite?", ["m1"], "1", answer=answer)) == terms
