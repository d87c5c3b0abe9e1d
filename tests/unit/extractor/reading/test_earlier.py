import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What can I get my dad? He loves fishing.", ["My dad loves fishing"]),
    ],
)
def test_a_pronoun_may_point_into_a_question(facts, text, expected):
    assert facts(text) == expected
