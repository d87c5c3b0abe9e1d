"""Dates and times as phones and spreadsheets write them. A whole file shows whether the day or the month is first."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from typing import get_args

from scrubjay.importers.items import DateOrder, Unreadable
from scrubjay.schemas.shapes import plain_name

DATE = r"(?P<date>\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4})\.?"
CLOCK = (
    r"(?P<before>[^\W\d]{1,3}\.? ?)?(?P<hour>\d\d?)[:.](?P<minute>\d\d)"
    r"(?:[:.](?P<second>\d\d)(?:[.,](?P<part>\d{1,6}))?)?"
    r"(?P<after>\s?[^\W\d](?:[^\W\d]|[.\s]){0,15}?)??"
)
STAMP = re.compile(rf"{DATE}(?:[,،]?\s+{CLOCK})?")

_HALVES_OF_THE_DAY = {
    0: "am vorm morgens vormittags öö πμ ص 上午 凌晨 清晨 早上 午前 오전 damanhã damadrugada",
    12: "pm nachm mittags nachmittags abends ös μμ م 下午 中午 傍晚 晚上 午後 오후 datarde danoite",
}
_HOURS_TO_ADD = {word: hours for hours, words in _HALVES_OF_THE_DAY.items() for word in words.split()}
_NO_HALF = ("", "kl", "klo", "h", "uhr", "г", "à", "às", "um", "om")


def order_of(written: Iterable[tuple[str, str]], *, in_sequence: bool) -> DateOrder:
    """From each date with its place in the file. If two orders fit them all, it asks and does not guess."""
    places: dict[str, str] = {}
    for place, text in written:
        places.setdefault(text, place)
    tomorrow = datetime.now(UTC).date() + timedelta(days=1)
    readings: dict[DateOrder, dict[str, date]] = {order: {} for order in get_args(DateOrder)}
    for order, days in readings.items():
        for text in places:
            with suppress(ValueError):
                if (day := _day(text, order)) <= tomorrow:
                    days[text] = day
    most = max(map(len, readings.values()))
    fitting = {order: days for order, days in readings.items() if len(days) == most}
    if "dmy" in fitting and all("." in text for text in places):  # No country puts the month first with dots.
        fitting.pop("mdy", None)
    # Few countries put a short year first, so that is in doubt only where it keeps the dates closer together.
    if "ymd" in fitting and any(_span(days) <= _span(fitting["ymd"]) for o, days in fitting.items() if o != "ymd"):
        del fitting["ymd"]
    if in_sequence:
        fitting = {order: days for order, days in fitting.items() if _never_goes_back(days)} or fitting
    (order, days), *others = fitting.items()
    for other, other_days in others:
        for text in (text for text in days if other_days.get(text, days[text]) != days[text]):
            raise Unreadable(
                f"the date {text} in {places[text]} may be {days[text]} or {other_days[text]}. "
                f"Say which with --dates {order} or --dates {other}"
            )
    return order


def wall_time(stamp: re.Match[str], order: DateOrder) -> datetime:
    """Without a zone, from a match of `DATE` and `CLOCK`."""
    try:
        day = _day(stamp["date"], order)
    except ValueError:
        raise ValueError(f"the date {stamp['date']} is none in the order {order}") from None
    hour, minute, second = (int(stamp[name] or 0) for name in ("hour", "minute", "second"))
    for word in (plain_name("".join((stamp[side] or "").split())) for side in ("before", "after")):
        if word in _HOURS_TO_ADD:
            hour = hour % 12 + _HOURS_TO_ADD[word]
        elif word not in _NO_HALF:
            raise ValueError(f"{word!r} in a time is not understood: use a 24-hour clock")
    return datetime.combine(day, time(hour, minute, second, int((stamp["part"] or "").ljust(6, "0"))))


def _day(text: str, order: DateOrder) -> date:
    numbers = re.findall(r"\d+", text)
    parts = dict(zip("ymd" if len(numbers[0]) == 4 else order, numbers, strict=True))
    if len(parts["y"]) not in (2, 4):
        raise ValueError("no year")
    return date(int(parts["y"]) + 2000 * (len(parts["y"]) == 2), int(parts["m"]), int(parts["d"]))


def _span(days: dict[str, date]) -> timedelta:
    return max(days.values()) - min(days.values()) if days else timedelta()


def _never_goes_back(days: dict[str, date]) -> bool:
    """A day back is allowed, for a message that was delivered late."""
    return all(earlier - later <= timedelta(days=1) for earlier, later in pairwise(days.values()))
