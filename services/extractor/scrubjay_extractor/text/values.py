"""Times in one spelling, and the kind of value that a word is."""

import re
from functools import lru_cache

from scrubjay.english.numbers import number
from scrubjay_extractor.text.vocabulary import MONTHS, WEEKDAYS

_TIME = re.compile(r"(\d\d?)(?:[:.](\d\d))?([ap])\.?m\.?|(\d\d?):(\d\d)")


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
