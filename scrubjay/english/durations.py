"""The last day of a stretch of time that a clause names."""

from datetime import date

from scrubjay.english.date_forms import UNIT_DAYS, UNTIL, Text, mentions, moved
from scrubjay.english.numbers import number

_UNITS = UNIT_DAYS.keys() - {"weekend"}
# On the long side, since a fact that lapses early is lost.
_ROUGH_COUNTS = {"a": "1", "the": "1", "another": "1", "next": "1", "couple": "2", "few": "4", "several": "6"}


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
            return moved(start, int(counts[-1]), unit)
    return None


def _up_to_unit(texts: list[str]) -> list[str]:
    singular = [text.removesuffix("s") for text in texts]
    at = next((at for at, text in enumerate(singular) if text in _UNITS), 0)
    return [*texts[:at], singular[at]] if at else []


def end_of_period(texts: list[str], today: date) -> date | None:
    """Of "until Friday", "on 4 May", "in June" or "next week". Of "from Monday to Friday" too. None if it is over."""
    start = next((at for at, text in enumerate(texts) if text in UNTIL), 0)
    named = (one for one in mentions(Text(texts[start:], today, "future")) if one.day or one.sets_limit)
    ends = [period.last for one in named for period in one.periods]
    # Said on a Wednesday, the Friday of "from Monday to Friday" is the one after that Monday.
    last = ends[1] + 7 if len(ends) == 2 and "to" in texts and 0 < ends[0] - ends[1] < 7 else max(ends, default=0)
    return date.fromordinal(last) if last >= today.toordinal() else None
