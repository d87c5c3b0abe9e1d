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


def test_a_name_may_open_a_listing(facts):
    assert facts("names Ewan, 52, retired") == ["I am called Ewan", "I am 52", "I am retired"]


@pytest.mark.parametrize(
    ("text", "previous"),
    [("Pickle, 12, deaf", "What's the cat's name?"), ("I have a spaniel. Pickle, 12, deaf", None)],
)
def test_a_bare_listing_after_someone_else_is_not_the_speakers(facts, text, previous):
    assert not [fact for fact in facts(text, previous=previous) if fact.startswith("I am")]
