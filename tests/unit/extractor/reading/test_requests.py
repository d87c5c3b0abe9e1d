import pytest

from tests.unit.extractor.outcomes import leaves_nothing, sure_facts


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
    assert sure_facts(extract(text)) == []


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
def test_a_fact_beside_a_request_is_kept(extract, text, expected):
    assert sure_facts(extract(text)) == expected


@pytest.mark.parametrize(
    ("after", "asks"),
    [
        ("", False),
        ("Had a fall.", False),
        ("Do you ski?", False),
        ("Could you suggest a wax?", True),
        ("Suggest a wax.", True),
    ],
)
def test_a_message_asks_for_help_unless_its_question_is_about_the_listener(extract, after, asks):
    assert (extract(f"I ski. {after}").setting == "task") is asks


@pytest.mark.parametrize(
    ("reply", "said", "setting"), [(50, 20, "task"), (50, 1, "brief"), (1, 20, "brief"), (1, 40, "long")]
)
def test_a_long_answer_to_a_long_reply_is_part_of_a_task(extract, reply, said, setting):
    assert extract("I ski. " * said, previous="Wax the skis. " * reply).setting == setting
