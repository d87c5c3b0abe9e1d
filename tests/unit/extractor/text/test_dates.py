import pytest


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I broke my wrist last night", "2026-03-10"),
        ("I saw the dentist the day before yesterday", "2026-03-09"),
        ("I had surgery two weeks ago", "2026-02-25"),
        ("Ran my first marathon last Sunday", "2026-03-08"),
        ("I'm flying to Tokyo on 3 May", "2026-05-03"),
        ("I flew to Tokyo on May 3rd", "2025-05-03"),
        ("We got married on June 14, 2019.", "2019-06-14"),
        ("Remind me about the vet next Tuesday", "2026-03-17"),
        ("I love long walks on Sunday mornings", "None"),
        ("I flew to Tokyo on 31 February", "None"),
        ("I sprained my ankle a couple of weeks ago", "2026-02-25"),
        ("I saw Carmen 3 nights ago", "2026-03-08"),
        ("I flew to Tokyo on May 3, 1400 euros one way", "2025-05-03"),
        ("I sold in May 45 paintings", "None"),
    ],
)
def test_a_date_counts_from_the_message(only, text, day):
    assert str(only(text).event_date) == day


def test_the_speaker_was_not_born_within_the_last_year(only):
    assert only("I was born on 2 May").event_date is None
    assert str(only("I was born on 2 May 1990").event_date) == "1990-05-02"
