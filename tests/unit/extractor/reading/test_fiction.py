import pytest

from tests.unit.extractor.outcomes import leaves_nothing


@pytest.mark.parametrize(
    "text",
    [
        "Picture this: I live in Monaco",
        "You are a knight. I am your squire and I live in Camelot.",
        "Imagine I'm a billionaire. I own three yachts.",
        "*draws sword* I am Sir Galahad",
        "Is this sentence correct? I has three cat.",
    ],
)
def test_the_rest_of_a_message_belongs_to_its_game(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I live in Camelot", []),
        ("Actually, my name is Merlin", []),
        ("In real life I'm a dentist", ["I'm a dentist"]),
        ("Let's stop the roleplay. I live in Ely.", ["I live in Ely"]),
        ("I am the king! (OOC: I hate figs)", ["I hate figs"]),
    ],
)
def test_in_a_game_only_what_is_said_out_of_character_counts(facts, text, expected):
    assert facts(text, in_game=True) == expected


def test_to_tell_of_a_game_starts_none(facts):
    assert facts("I love role play games") == ["I love role play games"]
