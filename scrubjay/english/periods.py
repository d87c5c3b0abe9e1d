"""Stretches of the calendar."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

YEAR = 365.25


@dataclass(frozen=True, slots=True)
class Period:
    """From one day to another, both included, as ordinals."""

    first: int
    last: int
    yearly: bool = False
    """No year was named: it is the nearest such period, and stands for every year's."""


def around(day: date, slack: int = 0) -> Period:
    return Period(day.toordinal() - slack, day.toordinal() + slack)


def days(*readings: tuple[int, int, int]) -> list[Period]:
    """Each year, month and day that the calendar has."""
    found = []
    for reading in readings:
        with suppress(ValueError):
            found.append(around(date(*reading)))
    return found


def months(year: int, month: int, count: int = 1) -> Period:
    first, after = (date(year + (m - 1) // 12, (m - 1) % 12 + 1, 1).toordinal() for m in (month, month + count))
    return Period(first, after - 1)


def containing(day: date, unit: str) -> Period:
    """The calendar year, month, week or day in which a day falls."""
    if unit == "year":
        return months(day.year, 1, 12)
    if unit == "month":
        return months(day.year, day.month)
    monday = day.toordinal() - day.weekday()
    return Period(monday, monday + 6) if unit == "week" else around(day)
