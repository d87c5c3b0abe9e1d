"""The ways in which English names a day or a period.

Date libraries give one moment and not a period, read any spare number as a year, and take milliseconds to search a
text. Here each form has one key word, such as a month or a unit, and a reader that looks at the words around it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal

from dateutil.relativedelta import relativedelta

from scrubjay.english.numbers import as_year, number
from scrubjay.english.periods import Period, around, containing, days, months

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH_NUMBERS = {form: at for at, name in enumerate(MONTHS, 1) for form in (name, name[:3])} | {"sept": 9}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_SATURDAY = 5
UNIT_DAYS = {"day": 1, "night": 1, "weekend": 7, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_UNIT_MONTHS = {"month": 1, "year": 12}
_COUNTS = {"a": "1", "an": "1", "couple": "2"}
_VAGUE_COUNTS = {"few": "3", "several": "4"}
_STEPS = {"last": -1, "this": 0, "next": 1}
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_BEFORE_YEAR = frozenset({"in", "of", "during", "since", "from"})
_BEFORE_DEADLINE = frozenset({"in", "by", "next", "before"})
UNTIL = frozenset({"until", "till", "through"})
LEADS = frozenset({"early", "late", "mid", "past", *_STEPS})
_BEFORE_MONTH = LEADS | _BEFORE_DEADLINE | UNTIL | {"during", "of", "since", "and"}

_DAY_OF_MONTH = re.compile("(0?[1-9]|[12][0-9]|3[01])(?:st|nd|rd|th)?")
_YEAR_FIRST = re.compile("([0-9]{4})[-/]([0-9][0-9]?)[-/]([0-9][0-9]?)")
_YEAR_LAST = re.compile("([0-9][0-9]?)[-./]([0-9][0-9]?)[-./]((?:19|20)[0-9][0-9])")

Tense = Literal["past", "future"] | None


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    stop: int
    periods: Sequence[Period]
    """More than one if the words are ambiguous."""
    day: date | None = None
    """The day within the period that stands for it, unless the words are too vague to date an event."""
    is_relative: bool = True
    sets_limit: bool = False
    """Though it has no day, it says how long something goes on: "this week", "until June"."""


@dataclass(frozen=True, slots=True)
class Text:
    words: Sequence[str]
    today: date
    tense: Tense
    """Decides which Friday or which 3 May is meant."""

    def __getitem__(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""


def mentions(text: Text) -> Iterator[Mention]:
    read_up_to = 0
    for at in [at for at, word in enumerate(text.words) if word in _READERS or "0" <= word < ":"]:
        with suppress(ValueError, OverflowError):  # "31 February", or a million years ago
            if at >= read_up_to and (mention := _READERS.get(text.words[at], _figures)(text, at)):
                read_up_to = mention.stop
                yield mention


def _one_day(start: int, stop: int, day: date, *, is_relative: bool = True) -> Mention:
    return Mention(start, stop, [around(day)], day, is_relative)


def _figures(text: Text, at: int) -> Mention | None:
    """A date or a year in figures: "2024-02-10", "3.4.2024", "in 2019"."""
    if found := _YEAR_FIRST.fullmatch(text[at]):
        return _one_day(at, at + 1, date(*map(int, found.groups())), is_relative=False)
    if found := _YEAR_LAST.fullmatch(text[at]):
        one, other, year = map(int, found.groups())
        return Mention(at, at + 1, days((year, one, other), (year, other, one)))
    if text[at - 1] in _BEFORE_YEAR and (year := as_year(text[at])):
        return Mention(at - 1, at + 1, [months(year, 1, 12)])
    return None


def _month(text: Text, at: int) -> Mention | None:
    """A day of a month, as in "the 3rd of May" and "May 3, 2023", or else the whole month."""
    month, today = _MONTH_NUMBERS[text[at]], text.today
    before, after = at - 1 - (text[at - 1] == "of"), at + 1 + (text[at + 1] == "the")
    if found := _DAY_OF_MONTH.fullmatch(text[before]):
        start, stop = before, at + 1
    elif found := _DAY_OF_MONTH.fullmatch(text[after]):
        start, stop = at, after + 1
    else:
        return _part_of_year(text, at)
    day, year_at = int(found[1]), stop + (text[stop] == ",")
    if year := as_year(text[year_at]):
        return _one_day(start, year_at + 1, date(year, month, day), is_relative=False)
    if text.tense is None:
        return Mention(start, stop, [replace(around(date(today.year, month, day)), yearly=True)])
    named, now = (month, day), (today.month, today.day)
    year = today.year - (named > now) if text.tense == "past" else today.year + (named < now)
    return _one_day(start, stop, date(year, month, day), is_relative=False)


def _part_of_year(text: Text, at: int) -> Mention | None:
    """A month or a season: "February 2024", "last spring", "by June". A month ahead is dated by its first day."""
    month, length = (_SEASONS[text[at]], 3) if text[at] in _SEASONS else (_MONTH_NUMBERS[text[at]], 1)
    lead, now = text[at - 1 - (text[at - 1] == "the")], text.today.toordinal()
    is_deadline = text.tense == "future" and length == 1 and text[at - 1] in _BEFORE_DEADLINE
    is_limit = text.tense == "future" and length == 1 and text[at - 1] in UNTIL
    year_at = at + 1 + (text[at + 1] in (",", "of"))
    if year := as_year(text[year_at]):
        day = date(year, month, 1) if is_deadline else None
        return Mention(at, year_at + 1, [months(year, month, length)], day, is_relative=False, sets_limit=is_limit)
    if lead not in _BEFORE_MONTH:
        return None
    choices = [months(text.today.year + step, month, length) for step in (-2, -1, 0, 1)]
    if lead in ("last", "past"):
        return Mention(at, at + 1, [period for period in choices if period.last < now][-1:])
    if lead == "next" or ((is_deadline or is_limit) and month != text.today.month):
        period = next(period for period in choices if period.first > now)
        day = date.fromordinal(period.first) if is_deadline else None
        return Mention(at, at + 1, [period], day, is_relative=False, sets_limit=is_limit)
    nearest = min(choices, key=lambda period: abs(period.first + period.last - 2 * now))
    return Mention(at, at + 1, [replace(nearest, yearly=lead != "this")])


def _near_day(text: Text, at: int) -> Mention:
    """Today, or a day or two from it: "tomorrow", "the day before yesterday"."""
    step = _NEAR_DAYS[text[at]]
    if step and (text[at - 2], text[at - 1]) == ("day", "before" if step < 0 else "after"):
        return _one_day(at - 2 - (text[at - 3] == "the"), at + 1, text.today + timedelta(2 * step))
    return _one_day(at, at + 1, text.today + timedelta(step))


def _part_of_day(text: Text, at: int) -> Mention | None:
    """Of "this morning" and "last night". Other nights are counted, as in "three nights ago"."""
    if text[at] == "night":
        return _one_day(at - 1, at + 1, text.today - timedelta(1)) if text[at - 1] == "last" else _counted(text, at)
    return _one_day(at - 1, at + 1, text.today) if text[at - 1] == "this" else None


def _weekday(text: Text, at: int) -> Mention | None:
    """With no tense, "on Friday" is both the last one and the next, and a bare "Friday" is neither."""
    lead, today = text[at - 1], text.today
    if lead in ("every", "each"):
        return None
    start, since = at - (lead in ("on", *_STEPS)), (today.weekday() - WEEKDAYS.index(text[at])) % 7
    if lead in ("last", "past") or (text.tense == "past" and lead != "next"):
        return _one_day(start, at + 1, today - timedelta(since or 7))
    if lead == "next" or text.tense == "future":
        return _one_day(start, at + 1, today + timedelta(7 - since))
    both = [around(today - timedelta(since)), around(today + timedelta(7 - since))]
    return Mention(start, at + 1, both) if start < at else None


def _weekend(text: Text, at: int) -> Mention | None:
    """It is dated by its Saturday."""
    lead, weekday = text[at - 1], text.today.weekday()
    if lead == "the" and text.tense == "future":
        return Mention(at - 1, at + 1, [containing(text.today, "week")], sets_limit=True)
    if lead not in _STEPS:
        return _counted(text, at)
    if text[at - 2] == "the" and text[at + 1] == "of":
        return None
    if lead == "last":
        offset = _SATURDAY - weekday - 7
    elif text.tense == "past":
        offset = -((weekday - _SATURDAY) % 7)
    elif lead == "next":
        offset = (_SATURDAY - weekday) % 7 or 7
    else:
        offset = (_SATURDAY - weekday) % 7 if text.tense else _SATURDAY - weekday
    saturday = text.today + timedelta(offset)
    return Mention(at - 1, at + 1, [Period(saturday.toordinal(), saturday.toordinal() + 1)], saturday)


def _unit(text: Text, at: int) -> Mention | None:
    """A calendar week, month or year, as in "next week", which "the next week" is not."""
    unit, lead = text[at], text[at - 1]
    if text[at - 3] in ("end", "rest") and text[at - 2] == "of" and lead in ("the", "this") and text.tense == "future":
        return Mention(at - 3, at + 1, [containing(text.today, unit)], sets_limit=True)
    if lead not in _STEPS or text[at - 2] in ("the", "this"):
        return _counted(text, at)
    day = moved(text.today, _STEPS[lead], unit)
    dated = day if lead != "this" and unit != "year" else None
    return Mention(at - 1, at + 1, [containing(day, unit)], dated, sets_limit=(lead, unit) != ("this", "year"))


def _counted(text: Text, at: int) -> Mention | None:
    """A number of units from today: "two weeks ago", "in a month", "over the past few days"."""
    unit, today = text[at].removesuffix("s"), text.today
    start = at - 1 - (text[at - 1] == "of")
    exact = _COUNTS.get(text[start]) or number(text[at - 1])
    count = exact or _VAGUE_COUNTS.get(text[start], "")
    if not count.isdigit():
        start, count = at, ""
    is_last = text[start - 1] == "last" and (bool(count) or text[start - 2] in ("the", "this"))
    if count and text[at + 1] in ("ago", "back"):
        stop, day = at + 2, moved(today, -int(count), unit)
    elif (is_last or text[start - 1] == "past") and text[at + 1] != "of":
        since = moved(today, -int(count or 1), unit)
        return Mention(start - 1, at + 1, [Period(since.toordinal(), today.toordinal())])
    elif count and text.tense == "future" and "in" in (text[start - 2], text[start - 1]):
        start, stop, day = start - 1, at + 1, moved(today, int(count), unit)
    else:
        return None
    # A search can't know how roughly "two weeks ago" was meant.
    slack = 0 if text.tense else UNIT_DAYS[unit] // 2
    return Mention(start, stop, [around(day, slack)], day if exact and unit != "weekend" else None)


def moved(day: date, count: int, unit: str) -> date:
    if unit in _UNIT_MONTHS:
        return day + relativedelta(months=count * _UNIT_MONTHS[unit])
    return day + timedelta(count * UNIT_DAYS[unit])


_READERS: dict[str, Callable[[Text, int], Mention | None]] = {
    **{form: _counted for unit in UNIT_DAYS for form in (unit, f"{unit}s")},
    **dict.fromkeys(("week", "month", "year"), _unit),
    **dict.fromkeys(("morning", "afternoon", "evening", "night"), _part_of_day),
    **dict.fromkeys(_MONTH_NUMBERS, _month),
    **dict.fromkeys(_SEASONS, _part_of_year),
    **dict.fromkeys(_NEAR_DAYS, _near_day),
    **dict.fromkeys(WEEKDAYS, _weekday),
    "weekend": _weekend,
}
