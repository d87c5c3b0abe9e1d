import pytest

from scrubjay_store.index.ranking.rank import Hit
from scrubjay_store.reading.context.compose import likely

HITS = [Hit("best", 0.4, evidence=0.1), Hit("nearest", 0.3, evidence=0.2), Hit("stray", 0.2, evidence=0.1)]


@pytest.mark.parametrize(
    ("asks", "leading", "expected"),
    [
        ((), 1, []),
        (("personal",), 0, ["nearest"]),
        (("personal",), 1, ["best", "nearest"]),
        (("personal", "anything"), 0, ["best", "nearest", "stray"]),
    ],
)
def test_weak_finds_are_kept_only_for_a_query_that_memory_should_answer(asks, leading, expected):
    kept = likely([(None, hit) for hit in HITS], frozenset(asks), leading)
    assert [hit.key for _, hit in kept] == expected
