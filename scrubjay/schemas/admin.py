"""Keys, jobs and counts."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from scrubjay.schemas.common import Asker, Id, InProject, Paging, Reply, Request, Time, UserRequest

JobKind = Literal["train", "gc", "distill", "rebuild", "reread"]


class NewKey(Request):
    tenant: Id | None = None
    """Only the operator's key names another tenant."""
    user_id: Id | None = None
    """Reach this user alone."""
    also: list[Id] = Field(default_factory=list, max_length=16)
    """Users that a key bound to a user may read too."""
    agent_id: Id | None = None
    """Act as this agent."""
    read_only: bool = False
    expires_at: Time | None = None


class Key(Reply):
    id: str
    tenant: str
    user_id: str | None = None
    also: list[str] = Field(default_factory=list)
    agent_id: str | None = None
    read_only: bool = False
    expires_at: datetime | None = None
    created_at: datetime | None = None


class IssuedKey(Key):
    key: str
    """Shown this once."""


class Train(UserRequest):
    conversations: Annotated[int, Field(ge=1, le=1_000_000)] | Literal["all"] = 5
    wait: bool = False


class Maintenance(Request):
    user_id: Id | None = None
    """By default, every user of the tenant."""
    dry_run: bool = False
    wait: bool = False


class Distill(Maintenance):
    run_id: Id | None = None
    """By default, every run."""


class Job(Reply):
    id: str
    kind: JobKind
    status: Literal["running", "done", "failed"]
    user_id: str | None = None
    """`null` if it is for every user."""
    conversations: int = 0
    messages: int = 0
    processed: int = 0
    outcomes: dict[str, int] = Field(default_factory=dict)
    dry_run: bool = False
    changes: list[dict[str, Any]] = Field(default_factory=list)
    """What maintenance changed, or would: `{user_id, action, id}`, the first 10,000. `outcomes` counts them all."""
    error: str | None = None
    created_at: datetime


class JobList(Paging):
    user_id: Id | None = None
    """Only the jobs that were started for this user."""
    running: bool = False
    """Only those that are under way."""


class StatsRequest(Asker, InProject):
    user_id: Id | None = None
    """By default, every user that the key reaches."""


class MessageCounts(Reply):
    pending: int = 0
    done: int = 0
    failed: int = 0


class MemoryCounts(Reply):
    active: int = 0
    superseded: int = 0
    archived: int = 0


class Stats(Reply):
    messages: MessageCounts
    memories: MemoryCounts


class User(Reply):
    user_id: str
    created_at: datetime


class Imported(Reply):
    counts: dict[str, int]


class ReaderProgress(Reply):
    waiting: int
    """Messages that the language model has yet to read."""
    calls_today: int
    daily_calls: int
    """The limit."""
    problem: str | None = None
    """Why its last call failed, or why its changes are ignored."""


class Readiness(Reply):
    ready: bool
    checks: dict[str, str]
    """`ok`, or what is wrong, for each part."""
    rereading: int = 0
    """With `pipeline`: how many messages are still to be read again after an upgrade."""
    reader: ReaderProgress | None = None
    """With `pipeline`, if there is a language model. It has no bearing on `ready`."""
