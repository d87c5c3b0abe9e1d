"""Finds when a turn was said, whatever its field is called. An old fact that is dated now would replace a newer one."""

import re
from datetime import datetime
from functools import cache
from itertools import islice

from pydantic import TypeAdapter, ValidationError

from scrubjay.schemas.common import PastTime
from scrubjay.schemas.shapes import ID_FIELDS, MAX_FIELDS, TEXT_FIELDS, Fields, plain_name

_TIME_WORD = r"(timestamp|datetime|time|date|ts|when)"
_UNIT = r"(utc|iso|unix|epoch|ms|millis)?"
_SAID = r"(created?|creation|sent|send|said|posted|written|received|recorded|logged|inserted|occurred|message|msg)"
# The names that are used, best first. The time of the last edit is late, but nearer than the time of arrival.
_USED = [
    re.compile(names)
    for names in (
        r"timestamp",
        r"createdat",
        r"createtime",
        r"time",
        r"date",
        rf"({_SAID}(at|on|{_TIME_WORD})?|{_UNIT}{_TIME_WORD}{_SAID}?){_UNIT}",
        rf"(last)?(updated?|edited|modified)(at|on|{_TIME_WORD})?{_UNIT}",
    )
]
_ANY_USED = re.compile("|".join(names.pattern for names in _USED))
_TIME_LIKE_NAME = re.compile(r"time|date|(ed|en)(at|on)$")
_OTHER_EVENTS = re.compile(r"expir|due|deadline|birth")
_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d)(?![\d.-])"
    r"|([A-Z][a-z]+, )?(\d\d? )?(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z.]*( \d\d?,?)? \d{4}\b"
)
_UNIX_TIME = re.compile(r"\d{9,19}(\.\d+)?$")
_NEVER_TIMES = frozenset({*TEXT_FIELDS, *ID_FIELDS, "name", "conversationid", "sessionid", "threadid", "runid"})
# The Vercel AI SDK and LangChain have no field for the time, so applications put it in these.
_HOLDERS = ("metadata", "additionalkwargs", "responsemetadata")
_HELD = ("timestamp", "createdat", "sentat")


@cache
def _adapter() -> TypeAdapter[datetime]:
    return TypeAdapter(PastTime)


def read_time(value: object) -> datetime | None:
    if not value:
        return None
    try:
        when = _adapter().validate_python(value.strip() if isinstance(value, str) else value)
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        fault = cause if isinstance(cause, ValueError) else "is neither ISO 8601 nor Unix time"
        raise ValueError(f"the time {value!r:.40} {fault}") from None
    if when.year == 1970:  # As 20260301 or a spreadsheet's day number would.
        raise ValueError(f"the time {value!r:.40} would be in 1970: write it as ISO 8601")
    return when


def find_time(fields: Fields) -> datetime | None:
    """Raises `ValueError` if a field looks like the time, and none can be used."""
    given = {name: value for name, value in fields.items() if value and value is not True and name not in _NEVER_TIMES}
    if used := [name for name in given if _ANY_USED.fullmatch(name) and _may_be_time(name, given[name])]:
        return read_time(given[next(name for names in _USED for name in used if names.fullmatch(name))])
    for holder in (given[name] for name in _HOLDERS if isinstance(given.get(name), dict)):
        for name, value in islice(holder.items(), MAX_FIELDS):
            if plain_name(name) in _HELD and _looks_like_time(plain_name(name), value, numbers=True):
                return read_time(value)
    for name, value in given.items():
        if _looks_like_time(name, value, numbers=bool(_TIME_LIKE_NAME.search(name))):
            raise ValueError(f"`{name:.40}` looks like a time. If it is when this was said, call it `timestamp`")
    return None


def names_the_time(name: str) -> bool:
    """Whether a field of this plain name would be taken for when a turn was said."""
    return bool(_ANY_USED.fullmatch(name))


def _may_be_time(name: str, value: object) -> bool:
    """`sent` or `edited` may be a flag or a count, but `sent_at` can only be a time."""
    return bool(re.search(rf"{_TIME_WORD}|(at|on)$", name)) or _looks_like_time(name, value, numbers=True)


def _looks_like_time(name: str, value: object, *, numbers: bool) -> bool:
    if not isinstance(value, str | int | float | datetime) or _OTHER_EVENTS.search(name):
        return False
    written = str(value)
    return len(written) <= 40 and bool(_DATE.match(written) or (numbers and _UNIX_TIME.match(written)))
