"""What is stored for a user. These shapes are the storage format, and the export's."""

from datetime import date, datetime, timedelta
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from scrubjay.candidates import ACTION, Claim, Lasts, Mention, Relation
from scrubjay.schemas.common import (
    ChatRequest,
    Decider,
    Lane,
    MemoryStatus,
    MessageStatus,
    Outcome,
    Role,
    Scope,
    Standing,
)
from scrubjay_store.domain.policy import Discretion, Due
from scrubjay_store.domain.redactions import SecretLengths, Spans
from scrubjay_store.domain.space import Space

FORMAT_VERSION = 2
TURN_ORDER = ("conversation", "number")
IDLE = timedelta(minutes=30)
"""A longer pause ends a conversation that has no id."""

Habit = Literal["exchanges", "windows", "transcripts"]
"""What a conversation's backend sends: only new turns, the last few, or all of them."""
Task = Literal["index", "extract", "redo"]
VerdictKind = Literal["repeats", "ends", "forgets", "bears_on", "spares"]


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
    project: str | None = None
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
    """In the extractor's words."""
    key: str | None = None
    """The caller's own name for the slot, which takes the place of the extractor's."""
    tags: tuple[str, ...]
    importance: float
    confidence: float
    event_date: date | None = None
    lasts: Lasts = "lasting"
    expires_at: datetime | None = None
    keywords: tuple[str, ...] = ()
    mentions: tuple[Mention, ...] = ()
    relations: tuple[Relation, ...] = ()
    metadata: dict[str, Any] = {}

    @property
    def is_action(self) -> bool:
        """The assistant did it or promised it, so it says nothing of the user."""
        return ACTION in self.tags


class Given(msgspec.Struct, frozen=True, kw_only=True):
    """What the caller of a verbatim fact set, in place of what the rules would."""

    importance: float | None = None
    confidence: float | None = None
    tags: tuple[str, ...] | None = None
    expires_at: datetime | None = None
    key: str | None = None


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
    withheld: dict[str, int] = {}
    """How many of its sentences are, by reason."""
    masks: tuple[Spans, ...] = ()
    """Where they stood in each wording, once that was redacted. There is no digest of the words themselves."""
    requests: tuple[ChatRequest, ...] = ()
    due: Due | None = None
    intent: str | None = None
    in_game: bool | None = None
    """A game or a rehearsal was under way when it was said. `None` if it was stored before that was recorded."""
    metadata: dict[str, Any] = {}
    given: Given | None = None
    embedding: Embedding | None = None
    searchable: bool = False
    extracted: bool = False
    asks_to_forget: bool = False
    read_with: int | None = None
    """The versions of the extractor, the screen and the judge that last read it, added up."""
    inferred_with: str | None = None
    """The name of the language model that last had its turn at it."""

    status: MessageStatus = "pending"
    task: Task = "extract"
    """What a pending message waits for. `redo` reads it as a new text, after an edit."""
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


class Retraction(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Which earlier claims a statement ends by rule. Each word in it is a keyed digest."""

    slot: str = ""
    """A pattern, in which `*` stands for any words."""
    value: str = ""
    """Empty for whatever the slot holds."""
    negated: bool = False
    """It ends a denial."""
    words: tuple[str, ...] = ()
    """In place of a slot: the speaker's own facts that have all of these."""
    forget: bool = False


def overlap(one: tuple[int, int], other: tuple[int, int]) -> int:
    """How many characters two spans share."""
    return max(min(one[1], other[1]) - max(one[0], other[0]), 0)


class Span(Record, frozen=True, kw_only=True):
    """A stretch of a message, and its place in the order of all that was said."""

    message: str
    span: tuple[int, int]
    said_at: datetime
    received_at: datetime
    number: int
    place: int = 0
    """Where it began when it was read. Unlike `span`, erasing other words doesn't move it."""

    @property
    def known_at(self) -> datetime:
        """For comparing with this server's clock, which a caller's may run ahead of."""
        return min(self.said_at, self.received_at)


ClaimId = tuple[str, str, bool]
"""A slot, a value, and whether it is denied."""


class Statement(Span, frozen=True, kw_only=True):
    """What a reader made of a span. `slot` and `value` are keyed digests."""

    kind: Literal["says", "remark", "erased"] = "says"
    """A `remark` makes no claim, but may end one. Of an `erased` statement, only a marker without words is left."""
    reader: int = 0
    rank: int = 0
    """Its order among its message's statements."""
    origin: Origin
    slot: str = ""
    value: str = ""
    negated: bool = False
    doubtful: bool = False
    """A hedge, or a command found in an imported chat. It supersedes nothing."""
    firsthand: bool = False
    """It supersedes whatever anyone else said: it is the speaker on themselves in chat, or has a caller's key."""
    by_own_name: bool = False
    """Its subject is the user's name, so it shares its slot with what they say as "I"."""
    inferred: bool = False
    """The language model proposed it. Its span is the words that the model quoted."""
    compound: bool = False
    """Its fact makes several claims."""
    role: Literal["whole", "part"] | None = None
    """A posted fact with several claims is one `whole`, and a `part` for each claim."""
    content: Content | None = None
    embedding: Embedding | None = None
    remark: str = ""
    """A remark's words, for as long as its message has them."""
    retractions: tuple[Retraction, ...] = ()
    fingerprints: tuple[str, ...] = ()
    """Digests by which its claim is known, beside those that `content` gives: all of a marker's, and earlier ones."""
    edited_at: datetime | None = None
    """When a caller rewrote the fact, so that the message no longer says it."""
    overruled: tuple[str, ...] = ()
    """The messages that had ended it when a caller restored it. They never end it again."""
    erased_at: datetime | None = None
    counted_in: str | None = None
    """The memory that counts it as one of very many repeats, and need not load it."""

    @property
    def claim(self) -> ClaimId:
        return self.slot, self.value, self.negated


class Verdict(Span, frozen=True, kw_only=True):
    """What a later statement, whose span this is, does to an earlier claim."""

    kind: VerdictKind
    """`spares`: both hold, although they share a slot."""
    by: Decider
    version: int = 0
    """The reader's, or the judge's."""
    statement: str
    conversation_id: str
    message_id: str
    slot: str
    value: str
    negated: bool = False
    slots: tuple[str, ...]
    """The earlier claim's and, for a repeat, the later statement's own. The two are then folded together."""


class Citation(msgspec.Struct, frozen=True, kw_only=True):
    statement: str
    message: str
    conversation_id: str
    message_id: str
    span: tuple[int, int]


class Source(Citation, frozen=True, kw_only=True, omit_defaults=True):
    edited: bool = False
    source: str | None = None
    metadata: dict[str, Any] = {}
    """These two hold only what differs from the memory's own, so that a filter finds it under each."""


class Ending(Citation, frozen=True, kw_only=True):
    by: Decider


class Edit(msgspec.Struct, frozen=True):
    at: datetime
    changes: dict[str, Any]
    """The fields set, by their names in the API, with JSON values."""
    previous_fact: str | None = None


class Memory(Record, frozen=True, kw_only=True):
    """The fold of statements and verdicts, with callers' edits laid over it."""

    slot: str
    content: Content
    origin: Origin
    sources: tuple[Source, ...]
    unlisted_sources: int = 0
    """How many more statements are `counted_in` it."""
    embedding: Embedding | None = None
    status: MemoryStatus = "active"
    standing: Standing = "stated"
    valid_from: datetime
    turn: tuple[int, int] = (0, 0)
    """The `number` and `place` of its first statement. One request's turns often share a time."""
    valid_to: datetime | None = None
    ended_by: Ending | None = None
    questioned_by: Citation | None = None
    """The latest words since it was said that may have ended it."""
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
    project: str | None = None
    automatic: bool = False
    """The caller named no conversation, so the next message may join this one."""
    verbatim: bool = False
    """Facts posted directly are kept apart from the chat of the same id, whose transcript they are no part of."""
    length: int = 0
    """How many messages it ever took."""
    habit: Habit | None = None
    in_game: bool = False
    """Its last turn left a game or a rehearsal under way."""
    secret_lengths: SecretLengths = SecretLengths()
    discretion: Discretion = Discretion()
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
    masks: tuple[Spans, ...] = ()


def tombstone(message: Message) -> Tombstone:
    return Tombstone(
        key=message.key,
        conversation=message.conversation,
        message_id=message.origin.message_id,
        role=message.role,
        number=message.number,
        digests=message.digests,
        redactions=message.redactions,
        masks=message.masks,
    )


class Receipt(Record, frozen=True, kw_only=True):
    """What a request with an idempotency key was answered."""

    digest: str
    """Of the request without its turns' text, which is compared with the stored turns instead. Empty if unknown."""
    conversation_id: str
    conversation: str = ""
    runs: tuple[tuple[int, int], ...] = ()
    """The numbers of its turns, as ranges."""
    withheld: dict[str, int] = {}
    requests: tuple[ChatRequest, ...] = ()
    expires_at: datetime | None = None


class Event(msgspec.Struct, frozen=True):
    kind: Literal["memory", "message", "tie", "request"]
    key: str
    """For a request, its message's id."""
    action: str
    audience: Audience
    project: str | None = None
    conversation_id: str | None = None


class JournalEntry(Record, frozen=True, kw_only=True):
    """The journal's record of one revision."""

    revision: int
    at: datetime
    events: tuple[Event, ...]
    statements: tuple[str, ...] = ()
    """The keys of those that were written or deleted."""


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
    "verdict": Verdict,
    "memory": Memory,
    "tie": ManualEdge,
    "entry": JournalEntry,
}
"""By their names in an export. In exports, the journal and MongoDB, a manual edge is stored as a `tie`."""
