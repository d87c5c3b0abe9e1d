import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My two sons would love that", ["I have two sons"]),
        ("If only my daughter could see it", []),
    ],
)
def test_a_relative_is_taken_for_granted(facts, text, expected):
    assert facts(text) == expected
