"""The days that words name, counted from when they were said."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from scrubjay.english.date_forms import LEADS, Text, mentions
from scrubjay.english.periods import Period

_WORD = re.compile(r"[a-z]+(?:(?<=ty)-[a-z]+)?|\d+(?:[-./]\d+[-./]\d+|\.\d+|st|nd|rd|th|s\b)?|\S")
# The full stop of "Sept." and the hyphen of "mid-June" part nothing.
_IDLE_MARK = re.compile(r"\.(?:(?<=\b(?:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)\.)|(?<=\bsept\.))|-(?<=\bmid-)")


@dataclass(frozen=True, slots=True)
class Dated:
    day: date
    words: range


def find_date(words: Sequence[str], today: date, past: bool) -> Dated | None:
    """The day that a clause's lower-case words name. A calendar date counts before a relative one."""
    found = sorted(mentions(Text(words, today, "past" if past else "future")), key=lambda one: one.is_relative)
    return next((Dated(one.day, range(one.start, one.stop)) for one in found if one.day), None)


def periods(lower_case: str, today: date) -> Iterator[tuple[Period, str]]:
    """Each period that a text of unknown tense names, with the words that name it."""
    text = Text(_WORD.findall(_IDLE_MARK.sub(" ", lower_case)), today, None)
    for mention in mentions(text):
        named = " ".join(text.words[mention.start - (text[mention.start - 1] in LEADS) : mention.stop])
        yield from ((period, named) for period in mention.periods)
