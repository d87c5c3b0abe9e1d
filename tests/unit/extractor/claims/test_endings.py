import pytest


@pytest.mark.parametrize(
    ("denial", "new", "is_ended"),
    [
        ("I don't have kids", "I have a daughter", True),
        ("I have no pets", "We just adopted a puppy", True),
        ("I don't have a car", "I bought a car", True),
        ("I don't have a car", "I bought a car for my son", False),
        ("I have no pets", "My sister has a cat", False),
    ],
)
def test_having_one_ends_having_none_of_its_kind(only, denial, new, is_ended):
    assert (only(denial).position in only(new).refutes) == is_ended
