"""Everything here is said on Wednesday, 11 March 2026."""

import pytest


@pytest.mark.parametrize(
    ("text", "lasts", "until"),
    [
        ("I went to a book fair in May", "past", None),
        ("I ran 5 km yesterday", "past", None),
        ("I used to row for my college", "past", None),
        ("I bought a lamp with serial number 7", "past", None),
        ("I painted the fence for 40 euros", "past", None),
        ("I sold about 40 tickets", "lasting", None),
        ("I booked a table for 7pm", "lasting", None),
        ("I've read six of the novels", "lasting", None),
        ("I got approved for a 200k loan", "lasting", None),
        ("I moved to Tartu", "lasting", None),
        ("I parked the van behind the depot", "lasting", None),
        ("I swam a personal best of 58 seconds", "lasting", None),
        ("I was born in Cork", "lasting", None),
        ("I'm sailing to Bergen next Tuesday", "planned", "2026-03-17"),
        ("The audit is on Friday", "planned", "2026-03-13"),
        ("I'm running a marathon next month", "planned", "2026-04-30"),
        ("I'm going to Crete on 2 June for two weeks", "planned", "2026-06-16"),
        ("I'm moving to Oslo next year", "planned", "2027-12-31"),
        ("I'm on antibiotics for ten days", "passing", "2026-03-21"),
        ("I'm staying with my aunt until Friday", "passing", "2026-03-13"),
        ("I'm in Madrid this week", "passing", "2026-03-15"),
        ("I'm in Lisbon until June", "passing", "2026-06-30"),
        ("Always reply in French until Friday", "passing", "2026-03-13"),
        ("I have the flu", "passing", None),
        ("I caught a cold", "passing", None),
        ("I got a stinking cold", "passing", None),
        ("I'm so stressed about my exams", "passing", None),
        ("I'm on holiday in Crete", "passing", None),
        ("I have asthma", "lasting", None),
        ("I have a chronic cough", "lasting", None),
        ("I have a cold cellar", "lasting", None),
        ("I'm terrified of moths", "lasting", None),
        ("I get anxious when I fly", "lasting", None),
        ("I've been vegan for two weeks", "lasting", None),
        ("I'm learning Welsh for two years now", "lasting", None),
        ("I go to Crete for two weeks every summer", "lasting", None),
        ("My birthday is on 4 May", "lasting", None),
        ("The standup is on Monday", "lasting", None),
        ("I start at 4 tues to sat", "lasting", None),
        ("I am on Saturday afternoons now", "lasting", None),
        ("I am the architect from this month", "lasting", None),
        ("I'm in Lisbon from Monday to Friday", "passing", "2026-03-20"),
        ("My wife insists on the Saturday crossword", "lasting", None),
        ("I have a dog that sees the vet tomorrow", "lasting", None),
    ],
)
def test_a_claim_lasts_as_long_as_was_said(only, text, lasts, until):
    candidate = only(text)
    assert (candidate.lasts, candidate.until and str(candidate.until)) == (lasts, until)


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("I need to return the drill this week", "2026-03-15"),
        ("I must ring the vet tomorrow", "2026-03-12"),
        ("I have to pay the gas bill by Friday", "2026-03-13"),
        ("I've got to pick up the dry cleaning", None),
    ],
)
def test_a_task_is_a_to_do_that_stays_open_when_overdue(only, text, due):
    task = only(text)
    assert (task.tags, task.importance_score, task.lasts) == (("command", "todo"), 0.8, "lasting")
    assert (task.event_date and str(task.event_date)) == due


@pytest.mark.parametrize(
    "text",
    [
        "I need to know the time in Lima",
        "I need to write a toast. Can you help?",
        "I need to convert a spreadsheet to JSON",
        "I have to take insulin",
        "I have to avoid gluten",
        "I have to make mine separately, coeliac, 20 years of it",
        "I have to walk the dog every morning",
        "I don't need to return the drill",
        "I had to return the drill",
    ],
)
def test_a_request_or_a_standing_duty_is_no_to_do(extract, text):
    assert not any("todo" in candidate.tags for candidate in extract(text).candidates)
