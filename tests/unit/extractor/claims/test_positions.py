import pytest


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


def test_speakers_own_their_claims_and_share_the_teams(only):
    def slots(text):
        return {only(text, speaker=speaker).position.slot for speaker in ("Ola", "Ben")}

    assert [len(slots(text)) for text in ("I ski", "My sister skis in Bern", "Our budget is 900 euros")] == [2, 2, 1]
