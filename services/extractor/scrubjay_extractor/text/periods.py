"""The last day of a stretch of time that a clause names."""

from datetime import date, timedelta

from dateutil.relativedelta import SU, relativedelta

from scrubjay.english.dates import find_date
from scrubjay.english.numbers import number
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import MONTHS
from scrubjay_extractor.text.words import place_of

_DAYS = {"day": 1, "night": 1, "week": 7, "fortnight": 14, "month": 31, "year": 366}
_ROUGH_COUNTS = {"a": "1", "the": "1", "another": "1", "next": "1", "couple": "2", "few": "4", "several": "6"}
_ENDS = {
    "week": relativedelta(weekday=SU),
    "weekend": relativedelta(weekday=SU),
    "month": relativedelta(day=31),
    "year": relativedelta(month=12, day=31),
}


def end_of_duration(texts: list[str], start: date) -> date | None:
    """Of "for two weeks". Unless they are "the next" ones, months and years often count back: "for two years now"."""
    for at in (at for at, text in enumerate(texts) if text == "for"):
        *before, unit = _up_to_unit(texts[at + 1 : at + 7]) or [""]
        counts = [number(text) or _ROUGH_COUNTS.get(text, "") for text in before if text not in ("of", "more", "about")]
        if not counts or not all(count.isdigit() and len(count) < 4 for count in counts):
            continue
        is_ahead = not {"next", "another", "more"}.isdisjoint(before)
        is_so_far = not {"now", "already"}.isdisjoint(texts) or (unit in ("month", "year") and "will" not in texts)
        if is_ahead or not is_so_far:
            return start + timedelta(_DAYS[unit] * int(counts[-1]))
    return None


def _up_to_unit(texts: list[str]) -> list[str]:
    singular = [text.removesuffix("s") for text in texts]
    at = place_of(_DAYS, singular)
    return [*texts[:at], singular[at]] if at else []


def end_of_period(texts: list[str], today: date) -> date | None:
    """Of "until Friday", "on 4 May", "in June" or "next week". Of "from Monday to Friday" too. None if it is over."""
    texts = texts[place_of({"until", "till", "through"}, texts) :]
    days = []
    while dated := find_date(texts, today, past=False):
        said = texts[dated.words.start : dated.words.stop]
        is_month = not MONTHS.isdisjoint(said) and not any(len(number(text)) in (1, 2) for text in said)
        unit = "month" if is_month else said[-1] if said[0] in ("this", "next") else ""
        days.append(dated.day + _ENDS.get(unit, relativedelta()))
        texts = texts[dated.words.stop :]
    if named := phrases("this_period").find(texts):
        unit = texts[named.stop - 1]
        days.append(today + relativedelta(years=texts[named.stop - 2] == "next" and unit == "year") + _ENDS[unit])
    if texts[:1] in (["until"], ["till"], ["through"]) and not MONTHS.isdisjoint(texts[1:2]):
        return end_of_period(["in", texts[1]], today)
    return max(days) if days and max(days) >= today else None
