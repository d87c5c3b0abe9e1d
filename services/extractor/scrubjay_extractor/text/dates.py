"""The day that a clause means, counted from when it was said."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from scrubjay_extractor.text.lexicon import data, phrases, spell_out
from scrubjay_extractor.text.values import as_year, kind_of, number

_NEAR_DAYS = {phrase: days for pattern, days in data("spelling")["days"].items() for phrase in spell_out(pattern)}
_NEAR_STARTS = {phrase[0] for phrase in _NEAR_DAYS}
_UNITS = {
    "day": relativedelta(days=1),
    "night": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_NAMES = parser.parserinfo()
"""Only its names of days and months: dateutil's parser reads any spare number as a year."""
_DAY_OF_MONTH = re.compile("([0-2]?[0-9]|3[01])(?:st|nd|rd|th)?")


@dataclass(frozen=True, slots=True)
class Dated:
    day: date
    words: range


def find_date(texts: list[str], today: date, past: bool) -> Dated | None:
    """`past` decides which Friday or which 3 May is meant."""
    try:
        for reader in (_calendar_date, _relative_date):
            for at in range(len(texts)):
                if dated := reader(texts, at, today, past):
                    return dated
    except (ValueError, OverflowError):
        pass  # "31 February", or a million years ago
    return None


def _calendar_date(texts: list[str], at: int, today: date, past: bool) -> Dated | None:
    text = texts[at]
    if len(text) == len("2000-01-01") and text[:4].isdigit() and text[4] == text[7] == "-":
        return Dated(date.fromisoformat(text), range(at, at + 1))
    if not (month := _NAMES.month(text)):
        return None
    before = at - 1 - (texts[at - 1 : at] == ["of"])
    after = at + 1 + (texts[at + 1 : at + 2] == ["the"])
    if day_of_month := _day_of_month(texts, before):
        start, end = before, at + 1
    elif day_of_month := _day_of_month(texts, after):
        start, end = at, after + 1
    elif not past and at and texts[at - 1] in ("in", "by", "next", "before"):
        start, end = at, at + 1
    else:
        return None
    year_at = end + (texts[end : end + 1] == [","])
    if year := as_year("".join(texts[year_at : year_at + 1])):
        return Dated(date(year, month, day_of_month or 1), range(start, year_at + 1))
    if not day_of_month and month == today.month:
        return None
    is_other_year = (
        (month, day_of_month) > (today.month, today.day)
        if past
        else (month, day_of_month or 1) < (today.month, today.day)
    )
    year = today.year + is_other_year * (-1 if past else 1)
    return Dated(date(year, month, day_of_month or 1), range(start, end))


def _day_of_month(texts: list[str], at: int) -> int:
    day = _DAY_OF_MONTH.fullmatch(texts[at]) if 0 <= at < len(texts) else None
    return int(day[1]) if day else 0


def _relative_date(texts: list[str], at: int, today: date, past: bool) -> Dated | None:
    text, before = texts[at], texts[at - 1] if at else ""
    if text in _NEAR_STARTS:
        for length in (4, 3, 2, 1):
            if (days := _NEAR_DAYS.get(tuple(texts[at : at + length]))) is not None:
                return Dated(today + timedelta(days), range(at, min(at + length, len(texts))))
    if text == "weekend" and before in ("last", "this", "next"):
        return Dated(_weekday(today, 5, past or before == "last"), range(at - 1, at + 1))
    if kind_of(text) == "day" and (weekday := _NAMES.weekday(text)) is not None and before not in ("every", "each"):
        backwards = before == "last" or (past and before != "next")
        return Dated(
            _weekday(today, weekday, backwards), range(at - (before in ("last", "next", "this", "on")), at + 1)
        )
    if not (unit := _UNITS.get(text.removesuffix("s"))):
        return None
    if before in ("last", "next") and text in ("week", "month") and not phrases("period").at(texts, max(0, at - 2)):
        return Dated(today + unit * (1 if before == "next" else -1), range(at - 1, at + 1))
    start = at - 1 - (before == "of")
    count = {"a": "1", "an": "1", "couple": "2"}.get(texts[start]) or number(before) if start >= 0 else ""
    if count.isdigit() and texts[at + 1 : at + 2] in (["ago"], ["back"]):
        return Dated(today - unit * int(count), range(start, at + 2))
    if count.isdigit() and not past and "in" in texts[max(0, start - 2) : start]:
        return Dated(today + unit * int(count), range(start - 1, at + 1))
    return None


def _weekday(today: date, weekday: int, backwards: bool) -> date:
    if backwards:
        return today - timedelta((today.weekday() - weekday) % 7 or 7)
    return today + timedelta((weekday - today.weekday()) % 7 or 7)
