"""What the extractor reads and what it proposes."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

EntityType = Literal["person", "organization", "place", "technology", "project", "product", "event", "role", "concept"]

Lasts = Literal["lasting", "passing", "planned", "past"]

Reason = Literal["worth_keeping", "requested", "task", "chatter", "elsewhere", "other_language", "no_statement"]
"""Why words are kept or dropped."""

Setting = Literal["brief", "long", "task"]
"""What kind of message a statement stands in. One of a `task` asks for help, or takes up a long reply."""

IMPORTANCES = {"profile": 0.9, "command": 0.8, "preference": 0.7, "fact": 0.6, "sentiment": 0.5}
"""By rule."""
TODO_TAGS = ("command", "todo")
TODO_KEYWORDS = ("reminder", "todo", "task")

READER_VERSION = 5
"""Raise it with any change to what the extractor makes of a message. Stored messages are then read again."""

SELF = "user"
"""The subject of "I" when the speaker has no name."""

ACTION = "action"
"""The tag of what the assistant did or promised."""

REDACTED = "[redacted]"
ERASED = "[erased]"
WITHHELD = "[withheld]"


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn:
    """One message, with all that the extractor may know about it."""

    text: str
    said_at: datetime
    """In the message's own zone, which is where "yesterday" is counted."""
    speaker: str | None = None
    previous: str | None = None
    """The end of the turn before, if someone else said it."""
    own_previous: str | None = None
    """The end of this speaker's last turn, for "forget that" and "sorry, I meant …"."""
    intent: str | None = None
    verbatim: bool = False
    """A fact posted directly: it gives exactly one candidate, whose `fact` is the text."""
    in_game: bool = False
    """A game or a rehearsal was under way when it was said."""
    by_assistant: bool = False
    """It is read only for what the assistant did or promised."""


@dataclass(frozen=True, slots=True)
class Claim:
    subject: str
    predicate: str
    object: str
    negated: bool = False


@dataclass(frozen=True, slots=True)
class Position:
    """A claim as consolidation compares it: two wordings of one claim have equal positions.

    Claims in one slot can replace each other. Where a predicate holds one value, the slot is subject and predicate
    ("user|lives_in") and the value is the object ("riga"). Where it holds many, the object is part of the slot
    ("user|has|kid"), and the value is empty or a detail that can change ("3").
    """

    slot: str
    value: str = ""


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    type: EntityType
    role: Literal["subject", "mentioned"] = "mentioned"
    known_as: str = ""
    """What a person is to the speaker, if the words say: "sister". It tells two people of one name apart."""


@dataclass(frozen=True, slots=True)
class Relation:
    """Joins two of a candidate's mentions, by name."""

    source: str
    predicate: str
    target: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Candidate:
    fact: str
    importance_score: float
    tags: tuple[str, ...]
    claim: Claim
    position: Position
    span: tuple[int, int]
    """The clause that it came from, as offsets into the turn's text."""
    ends: tuple[Position, ...] = ()
    """What a posted fact replaces outside its own slot. An empty value ends whatever the slot holds."""
    hedged: bool = False
    event_date: date | None = None
    lasts: Lasts = "lasting"
    until: date | None = None
    """The last day on which a passing state or a plan holds, if the speaker said."""
    keywords: tuple[str, ...] = ()
    """Words by which a question may ask for the predicate: "job" for `works_as`."""
    mentions: tuple[Mention, ...] = ()
    relations: tuple[Relation, ...] = ()
    parts: tuple["Candidate", ...] = ()
    """Of a posted fact with several claims, each claim by itself. Together they say all that it says."""
    requested: bool = False
    """The screen lets it pass: it was posted or asked for, or is a detail such as an order number, or an action."""
    doubtful: bool = False
    """No rule shows it to be about the speaker, so the screen must be sure of it, and says if it is an instruction."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Retraction:
    """Takes something back without stating anything new."""

    span: tuple[int, int]
    forget: bool = False
    """A request to forget archives; any other retraction supersedes."""
    positions: tuple[Position, ...] = ()
    about: str = ""
    """Where no whole claim is named ("forget what I said about Leeds"), words that the memories must all contain."""


@dataclass(frozen=True, slots=True)
class Remark:
    """A sentence that is no memory as it stands, but may end one: "Passport's done"."""

    text: str
    span: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Extraction:
    candidates: tuple[Candidate, ...] = ()
    retractions: tuple[Retraction, ...] = ()
    remarks: tuple[Remark, ...] = ()
    implied: tuple[Candidate, ...] = ()
    """What a candidate takes for granted ("I have a sister"), for when the screen keeps none with its last word."""
    foreign: tuple[Candidate, ...] = ()
    """Whole sentences in other languages."""
    speaker: str | None = None
    """Who said it, by the message's own `name` or else by a label in front of its text."""
    setting: Setting = "brief"
