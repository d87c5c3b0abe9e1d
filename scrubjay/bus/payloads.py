"""What travels between the services, and on which queues."""

from typing import Literal

import msgspec

from scrubjay.candidates import Extraction, Turn
from scrubjay.schemas.common import Lane

Stage = Literal["messages", "candidates"]
"""`messages` wait for an extractor, `candidates` for a store worker."""

Route = Lane | Literal["suspect"]
"""Work that was under way when several workers died goes to `suspect`, to be tried one message at a time."""

STAGES: tuple[Stage, ...] = ("messages", "candidates")
LANES: tuple[Lane, ...] = ("live", "bulk")
ROUTES: tuple[Route, ...] = (*LANES, "suspect")


class Item(msgspec.Struct, frozen=True, omit_defaults=True):
    """One stored message. The extractor takes its `turn`, if it has one, and leaves an `extraction` or an `error`."""

    message: str
    generation: int
    turn: Turn | None = None
    extraction: Extraction | None = None
    reader: int = 0
    """The `READER_VERSION` of the extractor that answered."""
    error: str | None = None


class Chunk(msgspec.Struct, frozen=True, kw_only=True):
    """A few of one user's messages."""

    space: str
    epoch: str
    lane: Lane
    request_id: str | None = None
    items: list[Item]


class Commit(msgspec.Struct, frozen=True):
    """Tells every gateway that a user changed. Only a hint: nothing depends on its arrival."""

    space: str
    counts: dict[str, int] = {}
    """Messages by status, and candidates by outcome."""
