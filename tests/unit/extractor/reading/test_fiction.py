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
    ("before", "text", "expected"),
    [
        ("Let's pretend I'm a wizard.", "I live in Camelot", []),
        ("Let's roleplay!", "My name is Merlin", []),
        ("Let's pretend I'm a wizard.", "In real life I'm a dentist", ["I'm a dentist"]),
        ("Pretend you're my interviewer.", "I live in Ely", ["I live in Ely"]),
        ("I love role play games", "I live in Ely", ["I live in Ely"]),
    ],
)
def test_a_game_goes_on_if_the_speaker_took_a_part(facts, before, text, expected):
    assert facts(text, own_previous=before, previous="Very well. Tell me more.") == expected


def test_to_tell_of_a_game_starts_none(facts):
    assert facts("I love role play games") == ["I love role play games"]
