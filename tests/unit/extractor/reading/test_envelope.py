import pytest


@pytest.mark.parametrize(
    ("text", "speaker"),
    [
        ("[2026-03-02 08:15] I hate celery", None),
        ("<notes>I own a tuba</notes> Saskia: I hate celery", "Saskia"),
        ("Tom: I hate celery", "Tom"),
        ("Problem: I hate celery", None),
        ("User: I hate celery", None),
    ],
)
def test_a_span_points_past_what_a_backend_added(extract, text, speaker):
    extraction = extract(text)
    assert [text[slice(*candidate.span)] for candidate in extraction.candidates] == ["I hate celery"]
    assert extraction.speaker == speaker


def test_a_remark_is_not_taken_for_an_answer(facts):
    assert facts("That is thrilling. I play folk music", previous="What kind of music do you play?") == [
        "I play folk music"
    ]


def test_a_form_that_comes_with_a_task_is_not_the_speakers(facts):
    task = "Using these facts, write a short biography"
    assert facts(f"{task}.\nName: Ida Brandt\nAge: 61") == [task]


def test_a_request_to_remember_keeps_no_secret(facts):
    assert facts("Remember that the password is [redacted]") == []


def test_a_bare_request_to_remember_means_the_last_thing_said(only):
    candidate = only("Please remember that", own_previous="Gate B has the ramp.")
    assert (candidate.fact, candidate.requested) == ("Gate B has the ramp", True)
