"""Numbers, times and days, in one spelling each."""

import re
from functools import lru_cache

from scrubjay_extractor.text.lexicon import data
from scrubjay_extractor.text.vocabulary import MONTHS, WEEKDAYS

_NUMBER_WORDS: dict[str, int] = data("spelling")["numbers"]
_NUMBER = re.compile(r"[$€£]?(\d[\d,]{0,20}(?:\.\d{1,9})?)(k|st|nd|rd|th|%)?")
_YEAR = re.compile("(?:19|20)[0-9][0-9]")
_TIME = re.compile(r"(\d\d?)(?:[:.](\d\d))?([ap])\.?m\.?|(\d\d?):(\d\d)")


def number(word: str) -> str:
    """ "40k", "40,000" and "$40000" are one number, as are "twenty-one" and "21st". Empty for other words."""
    if digits := _NUMBER.fullmatch(word):
        figure = digits[1].replace(",", "")
        return f"{float(figure) * 1000:.0f}" if digits[2] == "k" else figure
    parts = word.split("-")
    return str(sum(_NUMBER_WORDS[part] for part in parts)) if all(part in _NUMBER_WORDS for part in parts) else ""


def as_year(word: str) -> int:
    """0 for other words."""
    return int(word) if _YEAR.fullmatch(word) else 0


def clock(word: str) -> str:
    """ "3pm" and "15:00" are one time."""
    if not (time := _TIME.fullmatch({"noon": "12pm", "midday": "12pm", "midnight": "12am"}.get(word, word))):
        return ""
    hour = int(time[4]) if time[4] else int(time[1]) % 12 + 12 * (time[3] == "p")
    return f"{hour}:{time[2] or time[5] or '00'}"


@lru_cache(maxsize=8192)
def kind_of(word: str) -> str:
    """ "time", "day", "month", "number" or nothing."""
    if word.removesuffix("s") in WEEKDAYS or word in ("today", "tomorrow", "tonight"):
        return "day"
    if word in MONTHS:
        return "month"
    return "time" if clock(word) else "number" if number(word) or word[:1].isdigit() else ""
