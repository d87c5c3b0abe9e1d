import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Just moved to Perth!", ["I just moved to Perth"]),
        ("Love spicy food, hate olives", ["I love spicy food", "I hate olives"]),
        ("41, live in Cork", ["I am 41", "I live in Cork"]),
        ("This is Gwen Roe, account 55120987", ["I am called Gwen Roe", "Account 55120987"]),
        ("I am called Gwen Roe, room 12", ["I am called Gwen Roe, room 12"]),
        ("Hey it's Gwen here", ["My name is Gwen"]),
        ("Dad of three here", ["I am dad of three"]),
        ("my wifes a vet", ["My wife is a vet"]),
        ("Mum is a nurse", ["My mum is a nurse"]),
        ("As someone with asthma, should I get a cat?", ["I am someone with asthma"]),
        ("Love and respect should be free", ["Love and respect should be free"]),
        ("Nurse in Leeds here", ["I am nurse in Leeds"]),
        ("so stressed about the move", ["I am stressed about the move"]),
        ("Loving my new bike", ["I am loving my new bike"]),
        ("My son is 4. Allergic to eggs.", ["My son is 4", "My son is allergic to eggs"]),
    ],
)
def test_a_dropped_subject_is_put_back(facts, text, expected):
    assert facts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Used outdoors in full sun so no grey on grey",
        "Logged as CLM-388, nobody on it",
        "Came with a cat",
        "Broke my wrist",
    ],
)
def test_a_subject_that_is_only_a_guess_is_not_written(facts, text):
    assert facts(text) == [text]


@pytest.mark.parametrize(
    ("text", "garbled"),
    [
        ("Dependencies we keep in Poetry.", "We keep in Poetry"),
        ("I published English version of the site on weekend, so now are two languages.", "I now are two languages"),
        ("Home is Ixopo, wife Noleen and the two girls, Zinnia 17 and Bree 9", "Home is Zinnia 17"),
        ("i get 790 a week after tax and rents 185", "I get 790 a week after rents 185"),
        ("we deploy by ssh to the vps and running deploy.sh", "We deploy by ssh to running deploy.sh"),
    ],
)
def test_no_clause_says_what_the_sentence_did_not(facts, text, garbled):
    assert facts(text) and garbled not in facts(text)
