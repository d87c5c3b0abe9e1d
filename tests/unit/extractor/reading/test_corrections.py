import pytest

from scrubjay.candidates import Extraction
from tests.unit.extractor.examples import closes


@pytest.mark.parametrize(
    ("old", "correction", "fact"),
    [
        ("My interview is on Monday", "Sorry, I meant Tuesday", "My interview is on Tuesday"),
        ("My flight is at 6pm", "Wait no, it's at 7pm", "My flight is at 7pm"),
        ("I have three cats", "Oops, two", "I have two cats"),
        ("I live in Lund", "Malmo, not Lund", "I live in Malmo"),
        ("My name is Kate", "*Cate", "My name is Cate"),
        ("My name is Sara", "Actually it's Sarah, with an h", "My name is Sarah"),
        ("My name is Carl", "Sorry, I spelled it wrong, it's Karl", "My name is Karl"),
        ("I'm allergic to peanuts", "Sorry, not peanuts, cashews", "I'm allergic to cashews"),
        ("Just moved to Perth", "sorry, I meant Darwin", "I just moved to Darwin"),
        ("I have 2 cats", "I meant 3 dogs", "I have 3 dogs"),
        ("My favourite colour is red", "make that blue", "My favourite colour is blue"),
        ("I have two cats", "sorry, three cats", "I have three cats"),
    ],
)
def test_a_correction_says_the_last_statement_again(only, extract, old, correction, fact):
    found = extract(correction, own_previous=old)
    assert [candidate.fact for candidate in found.candidates] == [fact]
    assert closes(found, only(old).position)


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
    assert extract(text, own_previous="I have two kids and I live in Ely") == Extraction()


def test_a_second_thought_after_a_question_answers_it_and_an_apology_corrects(facts):
    turns = {"own_previous": "I'm 34", "previous": "How many ideas would you like?"}
    assert facts("Actually, 5", **turns) == []
    assert facts("Sorry, 35", **turns) == ["I'm 35"]


@pytest.mark.parametrize("text", ["hello", "Thanks!", "Ha, thanks.", "ok", "Never mind", "Remove that", "No"])
def test_small_talk_leaves_the_last_fact_alone(extract, text):
    found = extract(text, own_previous="I work at Fjord Foods.")
    assert (found.candidates, found.retractions) == ((), ())
