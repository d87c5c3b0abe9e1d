import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("im noor, 34, data engineer at Vexo", ["I'm noor", "I am 34", "I am a data engineer", "I work at Vexo"]),
        ("I'm Tom, 41, married, from Hull", ["I'm Tom", "I am 41", "I am married", "I am from Hull"]),
        ("I'm vegan, my wife is a nurse", ["I'm vegan", "My wife is a nurse"]),
    ],
)
def test_an_introduction_gives_a_claim_for_each_item(facts, text, expected):
    assert facts(text) == expected
