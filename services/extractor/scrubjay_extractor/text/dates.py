"""The day that a clause means, counted from when it was said."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from scrubjay_extractor.text.lexicon import data, phrases, spell_out
from scrubjay_extractor.text.values import kind_of, number

_NEAR_DAYS = {phrase: days for pattern, days in data("spelling")["days"].items() for phrase in spell_out(pattern)}
_NEAR_STARTS = {phrase[0] for phrase in _NEAR_DAYS}
_UNITS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_NAMES = parser.parserinfo()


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
    if not text.isalpha() or not _NAMES.month(text):
        return None
    start, end = at, at + 1
    before = at - 2 if texts[at - 1 : at] == ["of"] else at - 1
    if _is_day(texts, before):
        start = before
    elif _is_day(texts, end + (texts[end : end + 1] == ["the"])):
        end += 1 + (texts[end] == "the")
    elif past or texts[at - 1] not in ("in", "by", "next", "before"):
        return None
    year = end + (texts[end : end + 1] == [","])
    has_year = year < len(texts) and len(texts[year]) == len("2000") and texts[year].isdigit()
    end = year + 1 if has_year else end
    spelled = " ".join(number(word) or word for word in texts[start:end] if word not in ("the", "of", ","))
    day = parser.parse(spelled, default=datetime.combine(today.replace(day=1), time())).date()
    if end - start == 1 and day.month == today.month:
        return None
    if not has_year and (day > today if past else day < today):
        day += relativedelta(years=-1 if past else 1)
    return Dated(day, range(start, end))


def _is_day(texts: list[str], at: int) -> bool:
    return 0 <= at < len(texts) and texts[at][:1].isdigit() and len(number(texts[at])) in (1, 2)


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
    count = "1" if before in ("a", "an") else number(before)
    if count.isdigit() and texts[at + 1 : at + 2] == ["ago"]:
        return Dated(today - unit * int(count), range(at - 1, at + 2))
    if count.isdigit() and not past and texts[at - 2 : at - 1] == ["in"]:
        return Dated(today + unit * int(count), range(at - 2, at + 1))
    return None


def _weekday(today: date, weekday: int, backwards: bool) -> date:
    if backwards:
        return today - timedelta((today.weekday() - weekday) % 7 or 7)
    return today + timedelta((weekday - today.weekday()) % 7 or 7)
