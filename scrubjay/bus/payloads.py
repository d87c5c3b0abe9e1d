"""What travels between the services, and on which queues."""

from collections import Counter
from collections.abc import Sequence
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

# More text than this takes about half a second to read, and more proposals as long to store.
DENSE_CHARACTERS, DENSE_PROPOSALS = 20_000, 200


class Item(msgspec.Struct, frozen=True, omit_defaults=True):
    """One stored message. The extractor takes its `turn`, if it has one, and leaves an `extraction` or an `error`."""

    message: str
    generation: int
    turn: Turn | None = None
    extraction: Extraction | None = None
    reader: int = 0
    """The `READER_VERSION` of the extractor that answered."""
    error: str | None = None
    request_id: str | None = None


def is_dense(items: Sequence[Item]) -> bool:
    """Whether they hold so much work that nobody else should wait behind them."""
    characters = sum(len(item.turn.text) for item in items if item.turn)
    extractions = [item.extraction for item in items if item.extraction]
    proposals = sum(len(found.candidates) + len(found.retractions) + len(found.remarks) for found in extractions)
    return characters > DENSE_CHARACTERS or proposals > DENSE_PROPOSALS


class Chunk(msgspec.Struct, frozen=True, kw_only=True):
    """A few of one user's messages."""

    space: str
    epoch: str
    tenant: str = ""
    lane: Lane
    awaited: bool = False
    """A caller is waiting for it."""
    items: list[Item]


def count_by_request(chunks: Sequence[Chunk]) -> Counter[str | None]:
    return Counter(item.request_id for chunk in chunks for item in chunk.items)


class Commit(msgspec.Struct, frozen=True):
    """Tells every gateway that a user changed. Only a hint: nothing depends on its arrival."""

    space: str
    counts: dict[str, int] = {}
    """Messages by status, and candidates by outcome."""
    settled: bool = False
    """No more changes are on their way, so it is worth loading the user ahead of their next search."""
