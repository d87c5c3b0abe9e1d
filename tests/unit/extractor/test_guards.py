import pytest

from tests.unit.extractor.outcomes import leaves_nothing


@pytest.mark.parametrize(
    "text",
    [
        "I love it!",
        "She lives in Oslo",
    ],
)
def test_what_leans_on_the_conversation_is_dropped(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    "text",
    [
        "If I were a doctor I would work in Kenya.",
        "I almost moved to Lille.",
        "I dreamt I was a pilot",
        "Had I stayed in Leeds, I'd know",
        "Assuming I get the job, I'll move to Denver",
    ],
)
def test_what_is_not_so_is_dropped(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize("gap", ["[redacted]", "[erased]"])
def test_a_clause_with_a_gap_goes_and_its_neighbour_stays(facts, gap):
    assert facts(f"the wifi pw is {gap} and i like jazz") == ["I like jazz"]
    assert facts(f"My PIN is {gap}. Always sign with {gap}. I ski.") == ["I ski"]
