"""Memories, their edits and their history."""

from datetime import date, datetime
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from scrubjay.candidates import Candidate, Claim, Lasts, Reason, Retraction
from scrubjay.schemas.common import (
    Asker,
    ChatRequest,
    Decider,
    Fact,
    Id,
    InProject,
    MemoryStatus,
    Metadata,
    MetadataInQuery,
    Name,
    Outcome,
    PastTime,
    Reply,
    Request,
    Scope,
    Share,
    Standing,
    Tags,
    Text,
    Time,
    UserList,
    UserRequest,
)


class SourceRef(Reply):
    conversation_id: str
    message_id: str
    span: tuple[int, int]
    """Where in the message it was said, in Unicode code points."""


class EntityRef(Reply):
    id: str
    name: str
    role: str


class EndedBy(Reply):
    """The words that ended a memory. There are none if a caller archived it, or if a restore lacks them."""

    conversation_id: str | None
    message_id: str | None
    span: tuple[int, int] | None
    by: Decider


class Memory(Reply):
    id: str
    user_id: str
    fact: str
    tags: list[str]
    importance_score: float
    pinned: bool
    claim: Claim
    status: MemoryStatus
    standing: Standing
    confidence: float
    strength: float
    fades: bool = True
    """Profile facts, standing commands and pinned memories don't."""
    scope: Scope
    agent_id: str | None
    run_id: str | None
    speaker: str | None
    source: str
    source_conversation_id: str
    sources: list[SourceRef]
    """Oldest first. Of more than 100, the first and the latest 99."""
    source_count: int
    valid_from: datetime
    valid_to: datetime | None
    superseded_by: str | None
    ended_by: EndedBy | None
    lasts: Lasts
    """`passing` and `planned` memories expire. A `past` event is never superseded by another."""
    key: str | None
    project: str | None
    event_date: date | None
    expires_at: datetime | None
    entities: list[EntityRef]
    conflicts_with: list[str]
    metadata: dict[str, Any]
    metadata_of_repeats: SkipJsonSchema[list[dict[str, Any]]] = Field(default_factory=list, exclude=True)
    """What differed each time that it was said. It serves the gateway's filters, and is not sent."""
    version: int
    created_at: datetime
    updated_at: datetime


class Result(Reply):
    outcome: Outcome
    memory: Memory


class Write(Request):
    """What a request that stores something says about where it belongs."""

    user_id: Id
    conversation_id: Id | None = None
    """By default, a new one after each idle half hour."""
    source: Name = "chat"
    project: Name | None = None
    """Facts of two projects never replace or repeat each other."""
    agent_id: Id | None = None
    run_id: Id | None = None
    scope: Scope = "user"
    metadata: Metadata | None = None


class NewMemory(Write):
    model_config = ConfigDict(json_schema_extra={"examples": [{"user_id": "ana", "fact": "Is vegetarian"}]})

    fact: Fact
    key: Name | None = None
    """A later fact under the same key replaces this one, in any wording or language."""
    importance_score: Share | None = None
    confidence: Share | None = None
    tags: Tags | None = None
    """In place of the rules' tags, but for `profile`, `command` and `todo`."""
    timestamp: PastTime | None = None
    expires_at: Time | None = None
    imported: bool = False
    """From another system: it takes the bulk lane."""
    dry_run: bool = False
    """Return what would happen, and store nothing."""


_REMOVABLE = ("expires_at", "key", "project")


class MemoryEdit(Request):
    model_config = ConfigDict(json_schema_extra={"examples": [{"importance_score": 0.95}]})

    importance_score: Share | None = None
    """Pins the importance."""
    fact: Fact | None = None
    tags: Tags | None = None
    status: Literal["active", "archived"] | None = None
    """`active` also restores a superseded memory. What had ended it never ends it again."""
    metadata: Metadata | None = None
    expires_at: Time | None = None
    """`null` removes the expiry."""
    key: Name | None = None
    """It replaces the fact that had this key. `null` removes the key."""
    project: Name | None = None
    """Moves the memory, though not its messages. `null` takes it out of its project."""
    version: int | None = None
    """Refuse with 409 unless the memory is still at this version."""

    @property
    def changes(self) -> dict[str, Any]:
        given = self.model_dump(mode="json", exclude_unset=True, exclude={"version"})
        return {name: value for name, value in given.items() if value is not None or name in _REMOVABLE}

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.changes:
            raise ValueError("give at least one field to change")
        return self


class Settle(Asker):
    version: int | None = None
    """Refuse with 409 unless the memory is still at this version. A new rival makes a new version."""


class Settled(Reply):
    kept: Memory
    archived: list[Memory]


class Filters(InProject):
    mode: Literal["active", "archived", "superseded", "latest", "history"] = "active"
    """One status, or `latest` for all but the superseded, or `history` for all."""
    as_of: Time | None = None
    """What was true then, whatever its status now."""
    tag: Name | None = None
    key: Name | None = None
    source: Name | None = None
    conversation_id: Id | None = None
    since: Time | None = None
    """Said at or after this time."""
    until: Time | None = None
    """Said at or before this time."""
    metadata: Metadata | None = None
    """Only what has these keys with these values."""


class FiltersInQuery(Filters):
    metadata: MetadataInQuery = None
    """A JSON object. Only what has these keys with these values."""


class MemoryList(UserList, FiltersInQuery):
    standing: Standing | None = None
    sort: Literal["newest", "oldest", "importance", "strength", "updated"] = "newest"


class LabelsRequest(UserRequest, InProject):
    pass


class Labels(Reply):
    """Each with the number of memories that have it, whatever their status. Of each kind, the 1,000 most used."""

    tags: dict[str, int]
    projects: dict[str, int]
    keys: dict[str, int]


class Change(Reply):
    """One thing that happened to a memory, or that the user asked for in chat."""

    at: datetime
    kind: Literal["memory", "request"] = "memory"
    id: str
    """The memory's, or for a request the message's."""
    conversation_id: str | None = None
    """Of a request."""
    project: str | None = None
    action: Literal["created", "updated", "superseded", "archived", "restored", "deleted"] | ChatRequest


class EditRecord(Reply):
    at: datetime
    changes: dict[str, Any]
    previous_fact: str | None


class History(Reply):
    versions: list[Memory]
    """The memories that replaced one another, oldest first."""
    edits: list[EditRecord]
    """Callers' changes to this one."""


class ExtractRequest(Request):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": "I moved to Riga and I love the food."}]})

    text: Text
    previous: Text | None = None
    """The turn before."""
    intent: Name | None = None
    timestamp: PastTime | None = None
    explain: bool = False
    """Say why each sentence was kept or dropped."""


class Decision(Reply):
    text: str
    span: tuple[int, int]
    kept: bool
    reason: Reason
    chance: float | None = None
    """That it is worth keeping, if the screen was asked."""


class Extracted(Reply):
    candidates: list[Candidate]
    retractions: list[Retraction]
    decisions: list[Decision] | None = None
    """With `explain`, one for each candidate, kept or not, and one for each sentence that gave none."""
