"""The days that a text names. Date libraries give one moment, not a span, and take milliseconds to search a text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

YEAR = 365.25

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun")
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_UNITS = {"day": 1, "week": 7, "weekend": 7, "month": 30, "year": 365}
_COUNTED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNTS = {word: count for count, word in enumerate(_COUNTED, 1)} | {"a": 1, "couple": 2, "few": 3, "several": 4}
_NEAR_DAYS = {
    "day before yesterday": -2,
    "yesterday": -1,
    "last night": -1,
    "today": 0,
    "tonight": 0,
    "this morning": 0,
    "this afternoon": 0,
    "this evening": 0,
    "tomorrow": 1,
}
_STEPS = {"last": -1, "past": -1, "this": 0, "next": 1}

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\b"
)
_DAY = r"\d\d?(?!\d)"
_TH = r"(?:st|nd|rd|th)?\b"
_YEAR = r"(?:19|20)\d\d"
_COUNT = rf"\d{{1,3}}|{'|'.join(_COUNTS)}"
_UNIT = "|".join(_UNITS)
_SEASON = "|".join(_SEASONS)
_WEEKDAY = "|".join(_WEEKDAYS)
_FORMS = {
    "iso": rf"({_YEAR})[-/](\d\d?)[-/](\d\d?)",
    "numeric": rf"(\d\d?)[./-](\d\d?)[./-]({_YEAR})",
    "day_month": rf"({_DAY}){_TH} ?(?:of )?({_MONTH})(?:\.?,? ?({_YEAR}))?",
    "month_day": rf"({_MONTH})\.? (?:the )?({_DAY}){_TH}(?:,? ?({_YEAR}))?",
    "part_of_year": rf"({_MONTH}|{_SEASON})\.?,? (?:of )?({_YEAR})",
    "named_part": rf"(in|during|of|since|early|late|mid|and|last|past|this|next)(?: the)?[ -]({_MONTH}|{_SEASON})"
    rf"(?!\.?,? (?:of |the )?\d)",
    "year": rf"(?:in|of|during|since|from) ({_YEAR})(?![-/]\d)",
    "near": f"({'|'.join(_NEAR_DAYS)})",
    "ago": rf"({_COUNT}) (?:of )?({_UNIT})s? (?:ago|back)",
    "lately": rf"(?:past|the last|last(?= \w+ (?:of )?(?:{_UNIT})s)) (?:({_COUNT}) (?:of )?)?({_UNIT})s?(?! of)",
    "calendar": rf"(?<!the )(last|this|next) ({_UNIT})",
    "weekday": rf"(last|past|this|next|on) ({_WEEKDAY})day",
}
_ANY_FORM = re.compile(rf"\b(?:{'|'.join(f'(?P<{name}>{form})' for name, form in _FORMS.items())})\b", re.ASCII)
_HINT = re.compile(r"\d|ago|back|day|night|morrow|last|past|this|next|ber\b|uary|mar|apr|may|ju[nl]|aug|" + _SEASON)


@dataclass(frozen=True, slots=True)
class Period:
    """From one day to another, both included, as ordinals."""

    first: int
    last: int
    yearly: bool = False
    """No year was named: it is the nearest such period, and stands for every year's."""


def periods(folded: str, today: date) -> Iterator[tuple[Period, str]]:
    """Each period that a lower-case text names, with the words that name it."""
    if not _HINT.search(folded):
        return
    for match in _ANY_FORM.finditer(folded):
        form = str(match.lastgroup)
        parts = [part for part in match.groups() if part][1:]
        for period in _read(form, parts, today):
            yield period, match[0]


def _read(form: str, parts: list[str], today: date) -> list[Period]:
    now = today.toordinal()
    match form, parts:
        case "iso", [year, month, day]:
            return _day(int(year), int(month), int(day))
        case "numeric", [one, other, year]:
            return _day(int(year), int(one), int(other)) + _day(int(year), int(other), int(one))
        case ("day_month", [day, month, *named]) | ("month_day", [month, day, *named]):
            days = _day(int(named[0]) if named else today.year, _MONTHS.index(month[:3]) + 1, int(day))
            return [Period(found.first, found.last, yearly=not named) for found in days]
        case "part_of_year", [part, year]:
            return [_part_of_year(part, int(year))]
        case "named_part", [word, part]:
            around = [_part_of_year(part, today.year + step) for step in (-2, -1, 0, 1)]
            if _STEPS.get(word) == -1:
                return [period for period in around if period.last < now][-1:]
            if word == "next":
                return [period for period in around if period.first > now][:1]
            nearest = min(around, key=lambda period: abs(period.first + period.last - 2 * now))
            return [Period(nearest.first, nearest.last, yearly=word != "this")]
        case "year", [year]:
            return [_months(int(year), 1, 12)]
        case "near", [words]:
            return [Period(now + _NEAR_DAYS[words], now + _NEAR_DAYS[words])]
        case "ago", [count, unit]:
            then, slack = now - _count(count) * _UNITS[unit], _UNITS[unit] // 2
            return [Period(then - slack, then + slack)]
        case "lately", [*counted, unit]:
            return [Period(now - (_count(counted[0]) if counted else 1) * _UNITS[unit], now)]
        case "calendar", [word, unit]:
            return [_calendar(unit, _STEPS[word], today)]
        case _:
            word, weekday = parts
            back = (today.weekday() - _WEEKDAYS.index(weekday)) % 7
            before, after = now - (back or 7), now + 7 - back
            meant = {"last": [before], "past": [before], "next": [after]}.get(word, [now - back, after])
            return [Period(ordinal, ordinal) for ordinal in meant]


def _count(word: str) -> int:
    return _COUNTS.get(word) or int(word)


def _day(year: int, month: int, day: int) -> list[Period]:
    with suppress(ValueError):
        ordinal = date(year, month, day).toordinal()
        return [Period(ordinal, ordinal)]
    return []


def _months(year: int, month: int, count: int) -> Period:
    first, after = (date(year + (m - 1) // 12, (m - 1) % 12 + 1, 1).toordinal() for m in (month, month + count))
    return Period(first, after - 1)


def _part_of_year(name: str, year: int) -> Period:
    return _months(year, _SEASONS[name], 3) if name in _SEASONS else _months(year, _MONTHS.index(name[:3]) + 1, 1)


def _calendar(unit: str, step: int, today: date) -> Period:
    monday = today.toordinal() - today.weekday() + 7 * step
    match unit:
        case "year":
            return _months(today.year + step, 1, 12)
        case "month":
            return _months(today.year, today.month + step, 1)
        case "weekend":
            return Period(monday + 5, monday + 6)
        case "week":
            return Period(monday, monday + 6)
        case _:
            return Period(today.toordinal() + step, today.toordinal() + step)
