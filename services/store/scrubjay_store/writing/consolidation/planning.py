"""From the extractor's answers to readings, in pages that are each small enough for one short transaction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from scrubjay.bus.payloads import Item
from scrubjay.candidates import ERASED
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import looks_back
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.rereading import Text, reread
from scrubjay_store.domain.statements import statements_of
from scrubjay_store.judging.neighbours import Neighbours
from scrubjay_store.writing.consolidation.entering import Reading

PAGE_STATEMENTS = 300


@dataclass(frozen=True)
class Piece:
    item: Item
    reading: Reading
    is_last: bool = True
    """The message is done once this is committed."""


async def pages(db: Database, neighbours: Neighbours, work: Sequence[tuple[Message, Item]]) -> list[list[Piece]]:
    space = neighbours.space
    incomplete = await _lacking_context(db, neighbours, [message for message, item in work if item.extraction])
    found: list[list[Piece]] = [[]]
    size = 0
    for message, item in work:
        reading = Reading(message, [])
        if item.extraction:
            text: Text = "edited" if message.task == "redo" else "incomplete" if message.key in incomplete else "same"
            now = statements_of(space, message, item.extraction, item.reader)
            # What the language model inferred stands for as long as the words do.
            before = [s for s in neighbours.said_in(message.key) if text == "edited" or not s.inferred]
            reading = Reading(message, *reread(space, before, now, text))
        for piece in _pieces(item, reading):
            size += (own := len(piece.reading.statements) + len(piece.reading.unread))
            if size > PAGE_STATEMENTS and found[-1]:
                found.append([])
                size = own
            found[-1].append(piece)
    return found


def _pieces(item: Item, reading: Reading) -> Iterator[Piece]:
    count = len(reading.statements)
    starts = range(0, max(count + len(reading.unread), 1), PAGE_STATEMENTS)
    for start in starts:
        end = start + PAGE_STATEMENTS
        unread = reading.unread[max(start - count, 0) : max(end - count, 0)]
        yield Piece(item, Reading(reading.message, reading.statements[start:end], unread), start == starts[-1])


async def _lacking_context(db: Database, neighbours: Neighbours, messages: list[Message]) -> set[str]:
    """Those that were read before with words, of their own or of the turns before, that are gone now."""
    again = [message for message in messages if neighbours.said_in(message.key)]
    places = {place for message in again for place in looks_back(message)}
    space = neighbours.space
    found = await db.find(Message, space, where.turns_at(space, places), without=["embedding"]) if places else []
    whole = {(turn.conversation, turn.number) for turn in found if ERASED not in turn.text}
    return {message.key for message in again if ERASED in message.text or not whole.issuperset(looks_back(message))}
