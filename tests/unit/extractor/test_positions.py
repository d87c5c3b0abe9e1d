from fnmatch import fnmatchcase

import pytest


def closes(found, position):
    ended = [*(p for c in found.candidates for p in c.ends), *(p for r in found.retractions for p in r.positions)]
    return any(fnmatchcase(position.slot, p.slot) and p.value in ("", position.value) for p in ended)


def replaces(found, old):
    for new in found.candidates:
        if new.position.slot == old.position.slot:
            is_same = new.position.value == old.position.value
            if new.claim.negated != old.claim.negated:
                return is_same or not new.position.value
            return not is_same
    return closes(found, old.position)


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
    ],
)
def test_two_wordings_of_a_claim_have_one_position(only, first, second):
    a, b = only(first), only(second)
    assert (a.position, a.claim.negated) == (b.position, b.claim.negated)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I live in Bern", "We've relocated to Basel"),
        ("I live in Bern", "I moved to Canada"),
        ("I live in Bern", "I left Bern last year"),
        ("I work at Acme", "I got laid off"),
        ("I work as a chef", "I retired last month"),
        ("I work at Acme", "I'm unemployed"),
        ("The review is on 4 May", "The review has been postponed to 11 May"),
        ("Our office is in Bern", "Our office is in Thun now"),
        ("I'm 29", "I just turned 30"),
        ("I'm vegetarian", "I've gone vegan"),
        ("I'm vegan", "I eat meat now"),
        ("I smoke", "I quit smoking"),
        ("I go to yoga on Tuesdays", "I no longer go to yoga"),
        ("I like chess", "I used to like chess"),
        ("I like cats more than dogs", "I like dogs more than cats"),
        ("I prefer dark mode", "I prefer light mode"),
        ("I have a Honda Civic", "I sold my car"),
        ("I have a dog named Rex", "My dog died"),
        ("I'm dating Chris", "Chris and I broke up"),
        ("I use Vim", "I switched to Emacs"),
        ("I swim twice a week", "I swim three times a week now"),
        ("My dentist appointment is on Monday", "My dentist appointment is on Thursday"),
        ("The launch is on Friday", "The launch got pushed to Monday"),
        ("The party is on Saturday", "The party is cancelled"),
        ("Our database is MySQL", "We switched our database to Postgres"),
        ("My sister Ola lives in Lodz", "Ola moved to Gdansk"),
        ("Always answer in Polish", "From now on answer in German"),
        ("Always use emojis", "Stop using emojis"),
        ("I work at Nokia", "Nokia let me go"),
        ("I work at Nokia", "Nokia laid me off last week"),
        ("I work at Nokia", "I'm at Globex now"),
        ("I work at Nokia", "I quit last month"),
        ("I work at Nokia", "I finally quit my Nokia job"),
        ("My name is Ann", "My name is Anne"),
        ("My surname is Brown", "My surname is Browne"),
        ("Our mascot is Bob", "Our mascot is Tim"),
        ("I earn 50k a year", "I earn 58k a year"),
        ("I'd rather have cats than dogs", "I'd rather have dogs than cats"),
        ("I'd pick tea over coffee", "I'd pick coffee over tea"),
        ("I prefer to walk rather than drive", "I prefer to drive rather than walk"),
        ("I don't like jogging", "I've started to like jogging again"),
    ],
)
def test_a_change_replaces_the_old_claim(only, extract, old, new):
    assert replaces(extract(new), only(old))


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
    ],
)
def test_claims_that_can_both_be_true_are_kept_apart(only, extract, old, new):
    first = only(old)
    assert only(new).position.slot != first.position.slot
    assert not closes(extract(new), first.position)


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
    ],
)
def test_a_correction_says_the_last_statement_again(only, extract, old, correction, fact):
    found = extract(correction, own_previous=old)
    assert [candidate.fact for candidate in found.candidates] == [fact]
    assert closes(found, only(old).position)


@pytest.mark.parametrize(
    "request_",
    ["Forget that.", "Can you forget where I work?", "Delete the fact that I work at Acme", "forget my employer"],
)
def test_a_request_to_forget_names_the_position(only, extract, request_):
    found = extract(request_, own_previous="I work at Acme")
    assert not found.candidates
    assert found.retractions[0].forget
    assert closes(found, only("I work at Acme").position)


def test_a_topic_to_forget_is_named_by_its_words(extract):
    assert [retraction.about for retraction in extract("Forget what I said about Graz").retractions] == ["Graz"]


def test_what_is_taken_back_in_the_same_message_is_never_proposed(facts):
    assert facts("I ski. I like kale. Forget that.") == ["I ski"]


def test_speakers_own_their_claims_and_share_the_teams(only):
    def slots(text):
        return {only(text, speaker=speaker).position.slot for speaker in ("Ola", "Ben")}

    assert [len(slots(text)) for text in ("I ski", "My sister skis in Bern", "Our budget is 900 euros")] == [2, 2, 1]


def test_what_is_forgotten_in_the_same_message_is_forgotten_from_earlier_ones(only, extract):
    assert closes(extract("I live in Bath. Please forget that."), only("I live in Bath").position)


def test_forgetting_a_relative_covers_the_details(only, extract):
    assert closes(extract("Forget that I have a son"), only("I have a son called Leo").position)
