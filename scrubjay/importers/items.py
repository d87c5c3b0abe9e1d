"""What a file is read into."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Literal

from pydantic.alias_generators import to_snake

from scrubjay.schemas.common import Role
from scrubjay.schemas.messages import ROLES
from scrubjay.schemas.shapes import kind_of

DateOrder = Literal["dmy", "mdy", "ymd"]

NOT_SPEECH = "a system, tool or reasoning message"
NOT_UTF8 = "not UTF-8: save the file as UTF-8"
WHAT_IS_READ = (
    "Scrubjay reads messages as JSON, JSON Lines, or CSV and TSV with `role` and `content` columns, "
    "and the exports of ChatGPT, Claude, Open WebUI, WhatsApp and mem0"
)
_UNDECODED = re.compile("[\udc80-\udcff]")
_snake_case = lru_cache(to_snake)


class Unreadable(Exception):
    """The file as a whole can't be imported."""


class NoChat(Unreadable):
    """The file is of another kind. Among the files of a folder, that is no fault."""

    def __init__(self, reason: str = f"it is of no known format. {WHAT_IS_READ}") -> None:
        super().__init__(reason)


@dataclass(frozen=True)
class Hints:
    """What a table or a WhatsApp chat may leave unsaid."""

    dates: DateOrder | None = None
    zone: tzinfo = UTC
    me: str | None = None
    """The speaker in a WhatsApp chat who is the user."""


@dataclass(frozen=True)
class Skip:
    where: str
    reason: str
    fault: bool = True
    """False for what is left out by design, such as a tool's message."""


@dataclass(frozen=True)
class Record:
    where: str
    value: Any


@dataclass
class Turn:
    where: str
    request: dict[str, Any]
    """The fields of its `/messages` body, but for `messages`."""
    message: dict[str, Any]
    named_after_file: bool = False
    """It has neither a conversation nor a time, so its conversation has the name of its file."""


@dataclass
class Fact:
    where: str
    request: dict[str, Any]
    """Its `/memories` body."""


Item = Turn | Fact | Skip


def digest(*values: object) -> str:
    return blake2b(ascii(values).encode(), digest_size=12).hexdigest()


def respelt(record: dict[str, Any]) -> dict[str, Any]:
    """With `userId`, `UserID` and `USER_ID` as `user_id`."""
    return {_snake_case(name): value for name, value in record.items()}


def read_role(value: object, where: str) -> Role | Skip:
    try:
        return ROLES.get(kind_of({"role": value})) or Skip(where, NOT_SPEECH, fault=False)
    except ValueError as error:
        return Skip(where, str(error))


def inherit_times(turns: list[Turn], start: datetime | None) -> None:
    """A turn without a time takes the one before it. "Now" would make an old fact supersede a newer one."""
    last = start or next(filter(None, (turn.message["timestamp"] for turn in turns)), None)
    for turn in turns:
        last = turn.message["timestamp"] = turn.message["timestamp"] or last


def pieces(text: str, limit: int) -> Iterator[str]:
    """The whole text in pieces within the limit, cut after a line, sentence or word where one is near."""
    start = 0
    while len(text) - start > limit:
        ends = (text.rfind(mark, start + limit // 2, start + limit) + len(mark) for mark in ("\n", ". ", " "))
        end = next((end for end in ends if end > start + limit // 2), start + limit)
        yield text[start:end]
        start = end
    yield text[start:]


def is_utf8(text: str) -> bool:
    """Whether its file's bytes were."""
    return not _UNDECODED.search(text)


def mended(text: str) -> str:
    """Exports hold halves of emoji, which no UTF-8 can. Each becomes U+FFFD."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
