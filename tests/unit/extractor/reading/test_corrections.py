import pytest

from tests.unit.extractor.outcomes import corrects_nothing, sure_facts


@pytest.mark.parametrize(
    "text",
    [
        "Make it shorter",
        "make that a table",
        "Make it 200 words",
        "That should be bold",
        "Sorry, I meant in French",
        "I meant the second option",
        "I meant well",
        "Actually, Python",
    ],
)
def test_a_remark_on_the_reply_corrects_no_fact(extract, text):
    assert corrects_nothing(extract(text, own_previous="I have two kids and I live in Ely"), text)


def test_a_second_thought_after_a_question_answers_it_and_an_apology_corrects(facts):
    turns = {"own_previous": "I'm 34", "previous": "How many ideas would you like?"}
    assert facts("Actually, 5", **turns) == []
    assert facts("Sorry, 35", **turns) == ["I'm 35"]


@pytest.mark.parametrize("text", ["hello", "Thanks!", "Ha, thanks.", "ok", "Never mind", "Remove that", "No"])
def test_small_talk_leaves_the_last_fact_alone(extract, text):
    found = extract(text, own_previous="I work at Fjord Foods.")
    assert (sure_facts(found), found.retractions) == ([], ())


@pytest.mark.parametrize(
    "text",
    ["No worries, Jeeves!", "Sorry, Jeeves", "No, Jeeves.", "Oops, thanks Jeeves", "I mean honestly", "I meant to ask"],
)
def test_manners_and_asides_correct_nothing(extract, text):
    assert corrects_nothing(extract(text, own_previous="I live in Ely.", previous="Noted."), text)


@pytest.mark.parametrize(
    ("text", "place"), [("Sorry, Lisbon", "Lisbon"), ("Sorry, Eley", "Eley"), ("Typo, Diss", "Diss")]
)
def test_a_lone_name_corrects_if_it_cannot_be_the_listener(facts, text, place):
    assert facts(text, own_previous="I live in Ely.") == [f"I live in {place}"]
