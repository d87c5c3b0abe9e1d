import pytest

from tests.unit.extractor.outcomes import sure_facts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hi! I moved to Graz and I love the bread", ["I moved to Graz", "I love the bread"]),
        ("People assume I'm Irish, but I'm Scottish.", ["I'm Scottish", "People assume I'm Irish"]),
        ("I want a pet I'm not allergic to", ["I want a pet I'm not allergic to"]),
        ("I like bacon wrapped figs", ["I like bacon wrapped figs"]),
        ("I have type 1 diabetes", ["I have type 1 diabetes"]),
        ("I've drawn the plans and written ten pages", ["I've drawn the plans", "I've written ten pages"]),
        ("I hate mornings", ["I hate mornings"]),
        ("Thanks for your help, I teach Latin", ["I teach Latin"]),
        ("I'm Tobias, nice to meet you", ["I'm Tobias"]),
        ("I detest small talk", ["I detest small talk"]),
        ("My firm, Carter Lowe, is in Dublin", ["My firm Carter Lowe is in Dublin"]),
        ("Ben studies physics", ["Ben studies physics"]),
        ("I love jazz and my wife hates it", ["I love jazz", "My wife hates jazz"]),
        ("I was born on 2 May.", ["I was born on 2 May"]),
        ("Our API runs on Heroku and we use Redis", ["Our API runs on Heroku", "We use Redis"]),
        ("i have asthma is it safe to run in winter", ["I have asthma"]),
        ("i keep bees how often should i check them", ["I keep bees"]),
    ],
)
def test_a_message_gives_its_self_contained_clauses(facts, text, expected):
    assert facts(text) == expected


def test_a_question_without_its_mark_is_no_statement(extract):
    assert sure_facts(extract("for flying to Peru, do i need a visa")) == []


@pytest.mark.parametrize(
    "text",
    [
        "I never eat meat and drink oat milk",
        "I stretch as soon as I get up",
        "I travel as much as I can",
        "I've been enjoying how crisp the air feels on my rides",
        "I restore and sell clocks",
        "I tend to feel more rested and focused on Sundays",
        "I have a neighbour who breeds canaries",
        "I plan to drive north and be back by June",
    ],
)
def test_a_sentence_with_no_sure_cut_stays_whole(facts, text):
    assert facts(text) == [text]
