import pytest


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("In testing, the database is DuckDB", "In production, the database is MariaDB"),
        ("The timeout is 30 seconds for uploads", "The timeout is 5 seconds for searches"),
        ("At work my laptop is a Mac", "At home my laptop is a Dell"),
        ("On Mondays the standup is at 10", "On Fridays the standup is at 9"),
        ("In Python, always use spaces", "In Makefiles, always use tabs"),
        ("My name is Ada", "I go by Sam on Discord"),
        ("I live in Bern", "In summer I live in Oslo"),
        ("I drive a Volvo", "I drive a Transit for work"),
        ("I have a call at 3pm", "I have a call at 5pm"),
        ("My goal is to finish my thesis", "My goal is to buy a boat"),
        ("I'm married", "I'm engaged in research"),
        ("I work at Acme", "I joined Oxfam"),
        ("I work at Acme", "I joined Google as a volunteer"),
        ("I work at Acme", "I joined a new LGBTQ choir group"),
        ("I live in Bern", "We moved from Slack to Teams"),
        ("I live in Bern", "I moved to Premium"),
        ("I live in Bern", 'I moved the "Blue Harbour" print above my desk'),
        ("I live in Bern", "I live in a draughty 90 sqm flat"),
        ("I'm a nurse", "I landed a role as the ghost in our school play"),
    ],
)
def test_a_value_of_another_setting_or_type_has_another_slot(only, first, second):
    assert only(first).position.slot != only(second).position.slot


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("At work my laptop is a Mac", "My laptop at work is a Dell"),
        ("In testing, the database is DuckDB", "The database is SQLite in testing"),
        ("Our budget is 40k", "Our budget is 50k for now"),
        ("I live in Bern", "I moved to Oslo in the summer"),
        ("I live in Bern", "I moved last week to Oslo"),
        ("I live in Bern", "We moved from Bern to Vienna"),
        ("I work at Acme", "I joined Globex as an engineer"),
        ("I work at Acme", "I joined Corvid Labs"),
    ],
)
def test_a_new_value_of_the_same_setting_and_type_shares_the_slot(only, first, second):
    old, new = only(first).position, only(second).position
    assert old.slot == new.slot
    assert old.value != new.value


@pytest.mark.parametrize("text", ["Our depots are in Cork and Riga", "My shifts are on Monday and Friday"])
def test_the_items_of_a_list_do_not_replace_each_other(extract, text):
    first, second = extract(text).candidates
    assert first.position.slot != second.position.slot


def test_an_ability_has_its_own_slot_and_a_plain_object(only):
    unable, unwilling = only("I can't eat dairy"), only("I don't eat dairy")
    assert unable.position.slot != unwilling.position.slot
    assert unable.claim.object == "dairy"
