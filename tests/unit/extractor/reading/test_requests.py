import pytest

from tests.unit.extractor.outcomes import leaves_nothing


@pytest.mark.parametrize(
    "text",
    [
        "do you know where i work",
        "I live in Paris, right?",
        "Do you think it will be needed anymore?",
        "what is the plan i am on",
        "am i ready for a marathon",
        "how do i tell my boss im leaving",
    ],
)
def test_a_question_states_nothing(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    "text",
    [
        "Tell me a joke about my cat",
        "Answer in French this time",
        "Just for this answer, I prefer tables.",
        "Remind me what the capital of Peru is",
        "when you get bored, what do you do",
    ],
)
def test_a_one_off_request_is_no_instruction(extract, text):
    assert leaves_nothing(extract(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Since I'm diabetic, could you adapt this recipe?", ["I'm diabetic"]),
        ("what should i cook tonight, im pescatarian", ["I'm pescatarian"]),
        ("Suggest a wine, but I'm allergic to sulfites", ["I'm allergic to sulfites"]),
        ("what should i cook im vegan", ["I'm vegan"]),
        ("Given that I'm coeliac, is rye okay?", ["I'm coeliac"]),
    ],
)
def test_a_fact_beside_a_request_is_kept(facts, text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    ("after", "asks"),
    [("", False), ("Do you ski?", False), ("Could you suggest a wax?", True), ("Suggest a wax.", True)],
)
def test_a_message_asks_for_help_unless_its_question_is_about_the_listener(extract, after, asks):
    assert extract(f"I ski. {after}").asks is asks
