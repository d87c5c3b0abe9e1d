import pytest

from tests.unit.extractor.outcomes import leaves_nothing


@pytest.mark.parametrize(
    "text",
    [
        "lol nice",
        "I have no idea",
        "I'm back from lunch",
        "I agree with you",
        "My question is about tax",
        "I have two questions",
        "I'm lost",
        "Since I was a kid!",
    ],
)
def test_small_talk_is_dropped(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    "text",
    [
        "I'm on my phone right now",
        "I'll try that",
        "I can bring snacks",
        "I'm running late",
        "I'm off",
        "I'm stuck in traffic",
        "I'm off to bed",
        "I'm on a call",
        "I'm having lunch",
        "I'll be right back",
    ],
)
def test_a_passing_state_is_dropped(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    "text",
    [
        "I love it!",
        "She lives in Oslo",
        "I hate your answer",
    ],
)
def test_what_leans_on_the_conversation_is_dropped(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    "text",
    [
        "I need a recipe for lasagne",
        "I need to know my balance",
        "My card was declined",
    ],
)
def test_a_request_worded_as_a_statement_is_dropped(extract, text):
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


@pytest.mark.parametrize(
    "text",
    [
        "I prefer the second draft",
        "I keep getting a KeyError",
        "I'm stuck on step 3",
    ],
)
def test_the_task_at_hand_is_dropped(extract, text):
    assert leaves_nothing(extract(text))
