"""Finds what a retraction means when it names no one slot: "forget about Leeds", "I sold the Honda"."""

import re
from fnmatch import fnmatchcase

from scrubjay.candidates import Position, Retraction
from scrubjay_store.consolidation.fold import said_order
from scrubjay_store.consolidation.ledger import Ledger
from scrubjay_store.consolidation.statements import Sayings, value_digest
from scrubjay_store.documents import Document, addressed_to, mentioning
from scrubjay_store.records import Memory, Message, Statement
from scrubjay_store.words import stems


def is_pattern(position: Position) -> bool:
    return "*" in position.slot


def is_sweeping(retraction: Retraction) -> bool:
    return any(map(is_pattern, retraction.positions)) or bool(stems(retraction.about))


async def resolve(ledger: Ledger, message: Message, retraction: Retraction) -> list[Statement]:
    """A statement against each earlier memory that fits a pattern, or is the speaker's and has all the words named."""
    patterns = [position for position in retraction.positions if is_pattern(position)]
    words = set(stems(retraction.about))
    await ledger.open(await _stored_slots(ledger, message, patterns, words))
    make, statements = Sayings(ledger.change.space, message), []
    for memory in ledger.memories.values():
        ended_before = memory.valid_to is not None and memory.valid_to < message.said_at
        reworded_since = any(edit.previous_fact and edit.at > message.received_at for edit in memory.edits)
        if ended_before or reworded_since or memory.origin.audience != message.origin.audience:
            continue
        first = ledger.behind(memory)[0]
        values = [
            value_digest(make.space, position)
            for position in patterns
            if fnmatchcase(memory.content.slot, position.slot)
        ]
        if words and memory.origin.speaker == message.origin.speaker and words.issubset(stems(memory.content.fact)):
            values.append(first.value)
        against = (make.retracts_at(memory.slot, value, retraction.span, forget=retraction.forget) for value in values)
        statements += [statement for statement in against if said_order(first) < said_order(statement)]
    return statements


async def _stored_slots(ledger: Ledger, message: Message, patterns: list[Position], words: set[str]) -> list[str]:
    db, space = ledger.change.db, ledger.change.space
    held = addressed_to(message.origin.audience) | {"valid_to": {"$not": {"$lt": message.said_at}}}
    slots: list[str] = []
    for position in patterns:
        # The longest literal part narrows the index; the pattern itself is tested afterwards.
        fitting: Document = {"content.slot": {"$regex": re.escape(max(position.slot.split("*"), key=len))}}
        slots += [found["slot"] for found in await db.parts(Memory, space, held | fitting, "slot")]
    if words:
        facts = await db.parts(Memory, space, held | mentioning("content.fact", words), "slot", "content.fact")
        slots += [found["slot"] for found in facts if words.issubset(stems(found["content"]["fact"]))]
    return slots
