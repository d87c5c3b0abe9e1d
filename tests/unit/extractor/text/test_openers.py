import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Oh, and by the way, I ski", ["I ski"]),
        ("Thanks, Gus!", []),
        ("Hey Gus, been baking bread all week", ["I have been baking bread all week"]),
    ],
)
def test_an_opener_and_the_listeners_name_are_no_part_of_a_fact(facts, text, expected):
    assert facts(text, speaker="Ola", previous="Do you have pets?") == expected
