from datetime import date, timedelta

import pytest

from scrubjay.english.dates import find_date, periods

WEDNESDAY = date(2025, 11, 19)


def spans(text):
    found = (period for period, _ in periods(text, WEDNESDAY))
    return " ".join(f"{date.fromordinal(p.first)}..{date.fromordinal(p.last)}{'*' * p.yearly}" for p in found)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("on 2024-02-10", "2024-02-10..2024-02-10"),
        ("on 25/12/2024", "2024-12-25..2024-12-25"),
        ("on 3.4.2024", "2024-03-04..2024-03-04 2024-04-03..2024-04-03"),
        ("the 3rd of may, 2023", "2023-05-03..2023-05-03"),
        ("sept. 9th 2021", "2021-09-09..2021-09-09"),
        ("on june 9", "2025-06-09..2025-06-09*"),
        ("in february 2024", "2024-02-01..2024-02-29"),
        ("the summer of 2022", "2022-06-01..2022-08-31"),
        ("in october", "2025-10-01..2025-10-31*"),
        ("last spring", "2025-03-01..2025-05-31"),
        ("last winter", "2024-12-01..2025-02-28"),
        ("last november", "2024-11-01..2024-11-30"),
        ("next march", "2026-03-01..2026-03-31"),
        ("in 2019", "2019-01-01..2019-12-31"),
        ("yesterday", "2025-11-18..2025-11-18"),
        ("the day before yesterday", "2025-11-17..2025-11-17"),
        ("5 days ago", "2025-11-14..2025-11-14"),
        ("a couple of weeks ago", "2025-11-02..2025-11-08"),
        ("in the past month", "2025-10-19..2025-11-19"),
        ("over the last two weeks", "2025-11-05..2025-11-19"),
        ("last week", "2025-11-10..2025-11-16"),
        ("last weekend", "2025-11-15..2025-11-16"),
        ("last month", "2025-10-01..2025-10-31"),
        ("last wednesday", "2025-11-12..2025-11-12"),
        ("next friday", "2025-11-21..2025-11-21"),
        ("the last week of august 2023", "2023-08-01..2023-08-31"),
        ("the day after tomorrow", "2025-11-21..2025-11-21"),
        ("twenty-one days ago", "2025-10-29..2025-10-29"),
        ("six months ago", "2025-05-04..2025-06-03"),
        ("mid-june", "2025-06-01..2025-06-30*"),
        ("july 4-6", "2025-07-04..2025-07-04*"),
        ("99999999 years ago", ""),
        ("black friday", ""),
        ("you may march on", ""),
        ("on 31 february 2024", ""),
        ("order 2024", ""),
    ],
)
def test_periods(text, expected):
    assert spans(text) == expected


@pytest.mark.parametrize(
    ("text", "today", "past", "day"),
    [
        ("this weekend", "2025-11-22", False, "2025-11-22"),
        ("this weekend", "2025-11-22", True, "2025-11-22"),
        ("this weekend", "2025-11-19", True, "2025-11-15"),
        ("last weekend", "2025-11-23", True, "2025-11-15"),
        ("the last weekend of june", "2025-11-19", True, None),
        ("this past friday", "2025-11-19", False, "2025-11-14"),
        ("in may of 2027", "2025-11-19", False, "2027-05-01"),
        ("in last two weeks", "2025-11-19", False, None),
        ("tomorrow , 3 may", "2025-11-19", False, "2026-05-03"),
        ("a few days ago", "2025-11-19", True, None),
        ("last year", "2025-11-19", True, None),
    ],
)
def test_the_day_of_an_event(text, today, past, day):
    dated = find_date(text.split(), date.fromisoformat(today), past)
    assert (dated and str(dated.day)) == day


@pytest.mark.parametrize(
    "text",
    ["last week", "last weekend", "next weekend", "last month", "next month", "nine months ago", "next friday"],
)
def test_a_search_for_the_same_words_covers_the_day_of_the_event(text):
    for today in (WEDNESDAY + timedelta(days) for days in range(120)):
        [(period, _)] = periods(text, today)
        assert period.first <= find_date(text.split(), today, past="next" not in text).day.toordinal() <= period.last
