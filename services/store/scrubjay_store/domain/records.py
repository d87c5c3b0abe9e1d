"""What is stored for a user. These shapes are the storage format, and the export's."""

from datetime import date, datetime
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from scrubjay.candidates import Claim, Mention, Relation
from scrubjay.schemas.common import Lane, MemoryStatus, MessageStatus, Outcome, Role, Scope, Standing
from scrubjay_store.domain.redactions import SecretLengths, Spans
from scrubjay_store.domain.space import Space

FORMAT_VERSION = 1
TURN_ORDER = ("conversation", "number")

Habit = Literal["exchanges", "windows", "transcripts"]
"""What a conversation's backend sends: only new turns, the last few, or all of them."""
Task = Literal["index", "extract", "redo"]


class Audience(msgspec.Struct, frozen=True):
    """Who may see something: everyone who reads the user, or one agent or run (the `owner`)."""

    scope: Scope = "user"
    owner: str | None = None


class Embedding(msgspec.Struct, frozen=True):
    """Unit vectors as little-endian float16, one after the other: one for a fact, one a passage for a message."""

    model: str
    dimensions: int
    data: bytes


class Origin(msgspec.Struct, frozen=True, kw_only=True):
    """Where a message came from. Its statements and memories inherit it."""

    conversation_id: str
    message_id: str
    audience: Audience = Audience()
    speaker: str | None = None
    agent_id: str | None = None
    run_id: str | None = None
    source: str = "chat"
    recipients: tuple[str, ...] = ()
    participants: tuple[str, ...] = ()
    imported: bool = False
    verbatim: bool = False


class Content(msgspec.Struct, frozen=True, kw_only=True):
    """Everything about a statement or memory that holds or reveals its words."""

    fact: str
    claim: Claim
    slot: str = ""
    """In words, for retractions that name slots by a pattern."""
    tags: tuple[str, ...]
    importance: float
    confidence: float
    event_date: date | None = None
    expires_at: datetime | None = None
    keywords: tuple[str, ...] = ()
    mentions: tuple[Mention, ...] = ()
    relations: tuple[Relation, ...] = ()
    metadata: dict[str, Any] = {}


class Given(msgspec.Struct, frozen=True, kw_only=True):
    """What the caller of a verbatim fact set, in place of what the rules would."""

    importance: float | None = None
    confidence: float | None = None
    tags: tuple[str, ...] | None = None
    expires_at: datetime | None = None


class Result(msgspec.Struct, frozen=True):
    outcome: Outcome
    memory: str


class Record(msgspec.Struct, frozen=True, kw_only=True):
    key: str
    """Unique among one user's records of a kind."""


class Message(Record, frozen=True, kw_only=True):
    origin: Origin
    role: Role
    text: str
    said_at: datetime
    utc_offset: int = 0
    """Seconds east of UTC, where it was said."""
    received_at: datetime
    conversation: str = ""
    number: int
    """Its place in its conversation, from 0, in the order of arrival."""
    digests: tuple[str, ...] = ()
    """One for each wording that it has had. Any of them, sent again, is a repeat."""
    redactions: Spans = ()
    """Where secrets stood in the text as it was first sent. Masked there, the same text has the first digest."""
    intent: str | None = None
    metadata: dict[str, Any] = {}
    given: Given | None = None
    embedding: Embedding | None = None
    searchable: bool = False
    extracted: bool = False
    asks_to_forget: bool = False
    cues: tuple[str, ...] = ()
    """If it retracts whatever fits some words, their digests. An older fact with one has it read again."""

    status: MessageStatus = "pending"
    task: Task = "extract"
    """What a pending message waits for. `redo` also drops the statements that its new text no longer makes."""
    generation: int = 0
    lane: Lane = "live"
    queued_at: datetime | None = None
    jobs: tuple[str, ...] = ()
    results: tuple[Result, ...] = ()
    error: str | None = None

    @property
    def said_order(self) -> tuple[datetime, datetime, int, str]:
        return self.said_at, self.received_at, self.number, self.key

    @property
    def voice(self) -> tuple[Role, str | None]:
        return self.role, self.origin.speaker

    @property
    def unread(self) -> bool:
        """It was sent with `extract: false`, and not trained on since."""
        return self.task == "index" and not self.extracted


def digested(space: Space, message: Message) -> Message:
    return replace(
        message, digests=(*message.digests, space.digest(message.role, message.origin.speaker, message.text))
    )


class Statement(Record, frozen=True, kw_only=True):
    """One saying, or unsaying, of a claim. `slot`, `value` and `topic` are keyed digests."""

    kind: Literal["says", "ends", "forgets", "erased"] = "says"
    slot: str
    value: str
    negated: bool = False
    doubtful: bool = False
    """A hedge, or a command found in an imported chat. It supersedes nothing."""
    firsthand: bool = False
    """The speaker on themselves, in chat. It supersedes whatever anyone else said."""
    topic: str = ""
    """Equal for claims about the same things, which may be paraphrases."""
    message: str
    span: tuple[int, int]
    origin: Origin
    said_at: datetime
    received_at: datetime
    number: int
    place: int = 0
    """Its order within the message. Unlike `span`, erasing other words doesn't move it."""
    content: Content | None = None
    embedding: Embedding | None = None
    edited: bool = False
    """A caller rewrote the fact, so the message no longer says it."""
    successor: str | None = None
    """Of an ending, the memory that brought it."""
    erased_at: datetime | None = None

    @property
    def known_at(self) -> datetime:
        """For comparing with this server's clock, which a caller's may run ahead of."""
        return min(self.said_at, self.received_at)


class Source(msgspec.Struct, frozen=True, kw_only=True):
    statement: str
    message: str
    conversation_id: str
    message_id: str
    span: tuple[int, int]
    edited: bool = False


class Edit(msgspec.Struct, frozen=True):
    at: datetime
    changes: dict[str, Any]
    """The fields set, by their names in the API, with JSON values."""
    previous_fact: str | None = None


class Memory(Record, frozen=True, kw_only=True):
    """The fold of a slot's statements, with callers' edits laid over it."""

    slot: str
    content: Content
    origin: Origin
    sources: tuple[Source, ...]
    embedding: Embedding | None = None
    status: MemoryStatus = "active"
    standing: Standing = "stated"
    valid_from: datetime
    turn: tuple[int, int] = (0, 0)
    """The `number` and `place` of its first statement. One request's turns often share a time."""
    valid_to: datetime | None = None
    superseded_by: str | None = None
    conflicts_with: tuple[str, ...] = ()
    reinforced_at: datetime
    """When it was last said or boosted."""
    reinforcements: int = 0
    """How often it was repeated or boosted."""
    pinned: bool = False
    edits: tuple[Edit, ...] = ()
    version: int = 1
    created_at: datetime
    updated_at: datetime

    @property
    def said_order(self) -> tuple[datetime, tuple[int, int], str]:
        return self.valid_from, self.turn, self.key


class Conversation(Record, frozen=True, kw_only=True):
    id: str
    audience: Audience
    source: str
    automatic: bool = False
    """The caller named no conversation, so the next message may join this one."""
    verbatim: bool = False
    """Facts posted directly are kept apart from the chat of the same id, whose transcript they are no part of."""
    length: int = 0
    """How many messages it ever took."""
    habit: Habit | None = None
    secret_lengths: SecretLengths = SecretLengths()
    first_at: datetime
    last_at: datetime


class Tombstone(Record, frozen=True, kw_only=True):
    """Stands for a deleted message, under its key, so that sending it again brings nothing back."""

    conversation: str
    message_id: str
    role: Role | None = None
    number: int
    digests: tuple[str, ...]
    redactions: Spans = ()


class Receipt(Record, frozen=True, kw_only=True):
    """What a request with an idempotency key was answered."""

    digest: str
    """Of the request without its turns' text, which is compared with the stored turns instead."""
    conversation_id: str
    conversation: str = ""
    runs: tuple[tuple[int, int], ...] = ()
    """The numbers of its turns, as ranges."""
    messages: tuple[tuple[str, str], ...] = ()
    """In format 1, each message's key and id."""
    expires_at: datetime | None = None


class Event(msgspec.Struct, frozen=True):
    kind: Literal["memory", "message", "tie"]
    key: str
    action: str
    audience: Audience


class JournalEntry(Record, frozen=True, kw_only=True):
    """The journal's record of one revision."""

    revision: int
    at: datetime
    events: tuple[Event, ...]


class ManualEdge(Record, frozen=True, kw_only=True):
    """A piece of the graph that was put there, not derived: two entities' keys, or for a link two memories'."""

    kind: Literal["relation", "link", "merge"]
    source: str
    target: str
    type: str = ""
    strength: float = 1.0
    evidence: str | None = None
    audience: Audience = Audience()
    created_at: datetime


KINDS: dict[str, type[Record]] = {
    "conversation": Conversation,
    "message": Message,
    "tombstone": Tombstone,
    "receipt": Receipt,
    "statement": Statement,
    "memory": Memory,
    "tie": ManualEdge,
    "entry": JournalEntry,
}
"""By their names in an export."""
