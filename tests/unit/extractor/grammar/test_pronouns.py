import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My wife is a doctor and she loves sailing.", ["My wife is a doctor", "My wife loves sailing"]),
        (
            "I have a brother called Luis. He works at Siemens.",
            ["I have a brother called Luis", "My brother Luis works at Siemens"],
        ),
        ("I bought a Kindle and I love it.", ["I bought a Kindle", "I love my Kindle"]),
        ("My aunt paints. She's been learning Greek.", ["My aunt paints", "My aunt has been learning Greek"]),
        (
            "I met my cousin Raúl yesterday. He is a firefighter.",
            ["I met my cousin Raúl yesterday", "My cousin Raúl is a firefighter"],
        ),
        ("My dad retired. His hobby is woodturning.", ["My dad retired", "My dad's hobby is woodturning"]),
    ],
)
def test_a_pronoun_gets_its_antecedent(facts, text, expected):
    assert facts(text) == expected
