import pytest


@pytest.mark.parametrize(
    ("posted", "said"),
    [
        ("User lives in Oslo", "I live in Oslo"),
        ("Is vegan", "I'm vegan"),
        ("Likes hiking", "I love hiking"),
        ("The user's name is Bo", "My name is Bo"),
    ],
)
def test_a_posted_fact_is_the_speakers(only, posted, said):
    candidate = only(posted, verbatim=True)
    assert (candidate.fact, candidate.position) == (posted, only(said).position)


@pytest.mark.parametrize("text", ["User likes tea and figs", "User likes tea. Why?", "Tengo un perro", "?"])
def test_a_posted_fact_is_no_duplicate_of_a_part_of_it(only, text):
    assert only(text, verbatim=True).position != only("I like tea").position


def test_a_posted_fact_with_no_subject_has_its_date(only):
    assert str(only("Call the dentist on 3 March 2027", verbatim=True).event_date) == "2027-03-03"
