"""The limits and field types that every request shares."""

import json
import re
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
    WithJsonSchema,
)
from pydantic_core import from_json

from scrubjay import schemas

MAX_BODY_BYTES = 8 * 2**20
MAX_MESSAGES = 1_000
MAX_TEXT = 100_000
MAX_FACT = 8_000
MAX_METADATA_BYTES = 16 * 2**10
MAX_METADATA_DEPTH = 8

Scope = Literal["user", "agent", "run"]
Role = Literal["user", "assistant"]
Lane = Literal["live", "bulk"]
MessageStatus = Literal["pending", "done", "failed"]
MemoryStatus = Literal["active", "superseded", "archived"]
Standing = Literal["stated", "confirmed", "conflicted", "unverified"]
Decider = Literal["rule", "judge", "model", "key", "caller"]
ChatRequest = Literal["forget", "forget_all", "erase", "off_the_record", "never_store"]
Outcome = Literal["new", "duplicate", "supersedes", "historical", "contradicts", "related", "retracted"]

_BASIC_TIME = re.compile(r"(19|20)\d\d(\d\d){0,2}(T.*)?")
_DATABASE_TIME = re.compile(r"(?P<time>\d{4}-\d\d-\d\d[ T][\d:.]{5,18}) ?(?:(?P<offset>[+-]\d\d(:?\d\d){0,2})|UTC|GMT)")


def _digits(value: object) -> object:
    return str(value) if type(value) is int else value


def _printable(value: str) -> str:
    if not value.isprintable():
        raise ValueError("must hold printable characters only")
    return value


def _other_iso_forms(value: object) -> object:
    """Pydantic takes "20260301" for seconds into 1970, and refuses the zones that databases write: "+00", " UTC"."""
    if not isinstance(value, str):
        return value
    if zoned := _DATABASE_TIME.fullmatch(value):
        return datetime.fromisoformat(zoned["time"] + (zoned["offset"] or "Z"))
    return datetime.fromisoformat(value) if _BASIC_TIME.fullmatch(value) else value


def _zoned(value: datetime) -> datetime:
    if not 1900 <= value.year <= 9000:
        raise ValueError("must be between the years 1900 and 9000")
    return value if value.tzinfo else value.replace(tzinfo=UTC)


def _not_far_ahead(value: datetime) -> datetime:
    if value > datetime.now(UTC) + timedelta(days=1):
        raise ValueError("is more than a day in the future")
    return value


def _deeper_than(value: object, limit: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return limit == 0 or any(_deeper_than(child, limit - 1) for child in children)


def _small(value: dict[str, Any]) -> dict[str, Any]:
    if len(json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode()) > MAX_METADATA_BYTES:
        raise ValueError("is larger than 16 KiB")
    if _deeper_than(value, MAX_METADATA_DEPTH):
        raise ValueError(f"is nested more than {MAX_METADATA_DEPTH} deep")
    return value


def _from_query(value: object) -> object:
    """An empty object filters nothing, and so mustn't pass for the filter that an erasure needs."""
    try:
        value = from_json(value) if isinstance(value, str) else value
    except ValueError:
        raise ValueError('must be a JSON object, such as {"topic": "food"}') from None
    return None if value == {} else value


Name = Annotated[str, StringConstraints(min_length=1, max_length=256), AfterValidator(_printable)]
Id = Annotated[Name, BeforeValidator(_digits)]
Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
Fact = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_FACT)]
Tags = Annotated[list[Name], Field(max_length=64)]
Time = Annotated[datetime, BeforeValidator(_other_iso_forms), AfterValidator(_zoned)]
PastTime = Annotated[Time, AfterValidator(_not_far_ahead)]
Share = Annotated[float, Field(ge=0, le=1, strict=True)]
Metadata = Annotated[dict[str, Any], AfterValidator(_small)]
MetadataInQuery = Annotated[
    Metadata | None,
    BeforeValidator(_from_query),
    PlainSerializer(json.dumps, return_type=str, when_used="json-unless-none"),
    WithJsonSchema({"type": "string", "contentMediaType": "application/json"}),
]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=not schemas.lean, defer_build=schemas.lean)


class Reply(BaseModel):
    model_config = ConfigDict(
        use_attribute_docstrings=not schemas.lean,
        json_schema_serialization_defaults_required=True,
        defer_build=schemas.lean,
    )


class Asker(Request):
    """Who is asking. These are never filters."""

    agent_id: Id | None = None
    """Also see what is private to this agent."""
    run_id: Id | None = None
    """Also see what is private to this run."""
    all_scopes: bool = False
    """See every agent's and run's. Needs a key that is bound to no agent."""


class InProject(Request):
    project: Name | None = None
    """Only this project's, and what belongs to none. By default, every project's."""


class UserRequest(Asker):
    user_id: Id


class Paging(Request):
    limit: int = Field(100, ge=1, le=1_000)
    cursor: Annotated[str, StringConstraints(max_length=2_000)] | None = None
    """The `next_cursor` of the page before."""


class UserList(UserRequest, InProject, Paging):
    pass


Item = TypeVar("Item")


class Page(Reply, Generic[Item]):
    items: list[Item]
    next_cursor: str | None
    total: int


class Problem(Reply):
    """An error, as RFC 9457 shapes it."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
