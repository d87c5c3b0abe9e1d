"""What a tenant or a user wants never stored, and what is kept of the requests that users make in chat."""

from datetime import datetime, timedelta

import msgspec

INSTRUCTIONS = "instructions"
IS_PAUSED = "The policy is `paused`, so nothing new is stored."
EVERYONE = ""
"""The voice of the user whose space it is. One of a group has a digest of their name instead."""
CLOCK_SKEW = timedelta(days=1)


class Category(msgspec.Struct, frozen=True):
    """A built-in category has only its name."""

    name: str
    examples: tuple[str, ...] = ()
    words: tuple[str, ...] = ()

    @property
    def is_own(self) -> bool:
        return bool(self.examples or self.words)


class Policy(msgspec.Struct, frozen=True, kw_only=True):
    never_store: tuple[Category, ...] = ()
    paused: bool = False

    def __bool__(self) -> bool:
        return bool(self.never_store) or self.paused

    def refuses(self, name: str) -> bool:
        return any(category.name == name for category in self.never_store)

    def __or__(self, other: "Policy") -> "Policy":
        """Whatever either refuses."""
        categories = tuple(dict.fromkeys((*self.never_store, *other.never_store)))
        return Policy(never_store=categories, paused=self.paused or other.paused)


class Forgetting(msgspec.Struct, frozen=True, kw_only=True):
    """A request to forget everything. What it covers reads as archived, whenever that is read or arrives."""

    message: str
    conversation_id: str
    message_id: str
    span: tuple[int, int]
    said_at: datetime
    received_at: datetime
    number: int
    voice: str = EVERYONE
    """In a group, a speaker can have only their own words forgotten."""
    owners: tuple[str, ...] | None = None
    """If it came with an agent's key: the agent and run whose private records it reaches."""

    @property
    def known_at(self) -> datetime:
        return min(self.said_at, self.received_at)

    def follows(self, said_at: datetime, received_at: datetime, number: int, place: int) -> bool:
        """Clocks differ, so what arrived first counts as said first unless it is dated much later."""
        arrived_first = (received_at, number, place) < (self.received_at, self.number, self.span[1])
        return min(said_at, received_at) < self.known_at or (arrived_first and said_at < self.said_at + CLOCK_SKEW)


class Discretion(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a conversation's earlier turns mean for storing its next."""

    off_record: tuple[str, ...] = ()
    """The voices that are off the record until they lift it."""
    off_record_once: tuple[str, ...] = ()
    """Those that are for their next turn."""
    reply: str | None = None
    """Why the assistant's turns are withheld until a user speaks again."""
    seals: dict[str, str] = {}
    """The withheld words, each with its reason, as digests whose key is not in the database."""


class Due(msgspec.Struct, frozen=True, kw_only=True):
    """What a message's requests do beyond its own words. It stays on the message until all of it is done."""

    never_store: tuple[Category, ...] = ()
    forgetting: Forgetting | None = None
    erased_turns: tuple[int, int] | None = None
    """The range of its conversation's stored turns that are erased."""
    voice: str = EVERYONE
    """Whose turns, with the replies to them."""
    is_off_record: bool = False
    """The conversation goes off the record."""
