import pytest

from tests.unit.extractor.examples import closes


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("I live in Austin", "i'm based in Austin, Texas"),
        ("I work at Acme", "I'm employed by Acme"),
        ("I'm a nurse", "I work as a nurse"),
        ("My name is Li", "I'm called Li"),
        ("I'm 40", "I'm forty years old"),
        ("I have two children", "I've got 2 kids"),
        ("I love hiking", "I really enjoy going hiking"),
        ("I hate olives", "I'm not a fan of olives"),
        ("I'm allergic to walnuts", "I have a walnut allergy"),
        ("My favourite colour is grey", "My favorite color is gray"),
        ("The review is at 3pm", "The review is at 15:00"),
        ("I love jazz", "I'm a big jazz fan"),
        ("I like opera", "I do like opera"),
        ("I have a dog", "I'm a dog owner"),
        ("I'm vegan", "I follow a vegan diet"),
        ("I live in Turku", "I call Turku home"),
        ("I live in Turku", "Turku is where I live"),
        ("I work at Norvik", "Norvik is my employer"),
        ("I speak Welsh", "I can speak Welsh"),
        ("My name is Henrike", "I'm Henrike"),
        ("I work at Acme", "Acme employs me"),
        ("I'm 31", "I am 31 years of age"),
    ],
)
def test_two_wordings_of_a_claim_have_one_position(only, first, second):
    a, b = only(first), only(second)
    assert (a.position, a.claim.negated) == (b.position, b.claim.negated)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I live in Bern", "I live in a small flat"),
        ("I live in Bern", "I live in Switzerland"),
        ("I live in Bern", "I'm moving to Oslo next year"),
        ("I live in Bern", "I moved to Oslo when I was six"),
        ("I live in Bern", "I moved to Python from Java"),
        ("I live in Bern", "My parents moved to Lille"),
        ("I work at Acme", "I left Paris on Friday"),
        ("I work at Acme", "I quit sugar"),
        ("I'm a doctor", "I'm also a pilot"),
        ("I drink tea", "I quit drinking"),
        ("I like route 5", "I like route 6"),
        ("I have a 3 year old son", "I have a 7 year old son"),
        ("I ran 5 km yesterday", "I ran 5 km today"),
        ("My car is red", "My car is a Fiat"),
        ("My friend Sam lives in Hull", "My brother Sam lives in York"),
        ("Always reply in Dutch", "Always be polite"),
        ("I work at Acme", "I'm at Starbucks now"),
        ("My hobby is Lego", "My hobby is Warhammer"),
        ("I live in Bern", "My home is 1.5 km from the lake"),
        ("I'm a nurse", "My job is a nightmare"),
        ("I'm a nurse", "I'm a terrible driver"),
        ("My name is Ada", "My name is hard to spell"),
        ("My name is Ada", "I'm Type A"),
        ("My wife is Ana", "My wife is Catholic"),
        ("My dog is called Rex", "My dog is a Labrador"),
        ("My car is a Fiat", "My car is a mess"),
        ("Our budget is 40k", "Our budget is under review"),
        ("I like dogs", "I don't like big dogs"),
        ("I'm married", "My sister got divorced"),
        ("I'm married", "We split up the pizza"),
        ("I have a son", "I don't have kids at home"),
        ("I live in Bern", "I left Bern this morning"),
        ("I work at Acme", "I joined Riverside Running Club"),
        ("My car is a Fiat", "My car is in Leeds"),
        ("I live in Bern", "I'm based in Graz this week"),
        ("I live in Bern", "I left Bern for a week"),
        ("I live in Bern", "I moved to Room 4"),
        ("I work at Acme", "I joined Toastmasters"),
        ("I work at Acme", "I joined Ana for lunch"),
        ("I work at Acme", "I joined Instagram"),
        ("I work at Acme", "I moved to Marketing"),
        ("I drive a Golf", "I drive Ana to school"),
        ("I have a car", "I sold a car"),
        ("I'm a nurse", "I'm a keen gardener"),
        ("I'm a nurse", "I'm my mum's carer"),
        ("I'm 34", "I'm 180"),
        ("My name is Ada", "I'm INTJ"),
        ("My name is Ada", "I'm Gemini"),
        ("My name is Ada", "I go by train"),
        ("My friend lives in Hull", "My friend lives in York"),
        ("I have a phone", "I dropped my phone"),
    ],
)
def test_claims_that_can_both_be_true_are_kept_apart(only, extract, old, new):
    first = only(old)
    assert only(new).position.slot != first.position.slot
    assert not closes(extract(new), first.position)


def test_speakers_own_their_claims_and_share_the_teams(only):
    def slots(text):
        return {only(text, speaker=speaker).position.slot for speaker in ("Ola", "Ben")}

    assert [len(slots(text)) for text in ("I ski", "My sister skis in Bern", "Our budget is 900 euros")] == [2, 2, 1]
