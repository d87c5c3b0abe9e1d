import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What can I get my dad? He loves fishing.", ["My dad loves fishing"]),
        ("What's your favourite food? Mine is ramen.", ["My favourite food is ramen"]),
        ("what's a good gift for my mum, she loves gardening", ["My mum loves gardening"]),
    ],
)
def test_a_pronoun_may_point_into_a_question(facts, text, expected):
    assert facts(text) == expected
