"""Finds what a retraction means when it names no one slot: "forget about Leeds", "I sold the Honda"."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from scrubjay.candidates import Position, Retraction
from scrubjay.english.words import stems
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.documents import Document
from scrubjay_store.domain.fold import said_order
from scrubjay_store.domain.records import Content, Memory, Message, Statement
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.statements import Sayings, value_digest
from scrubjay_store.writing.consolidation.open_slots import OpenSlots

_WORD = re.compile(r"\w+")


def is_pattern(position: Position) -> bool:
    return "*" in position.slot


def cues(space: Space, retractions: Iterable[Retraction]) -> tuple[str, ...]:
    """Digests of words, one of which a fact must have for one of these to reach it by a pattern or by its words."""
    words = set()
    for retraction in retractions:
        words.update(stems(retraction.about)[-1:])
        words.update(*(_WORD.findall(position.slot)[-1:] for position in retraction.positions if is_pattern(position)))
    return tuple(sorted(map(space.digest, words)))


def cues_met(space: Space, facts: Iterable[Content]) -> set[str]:
    words = {word for content in facts for word in (*stems(content.fact), *_WORD.findall(content.slot))}
    return set(map(space.digest, words))


async def resolve(ledger: OpenSlots, message: Message, retraction: Retraction) -> list[Statement]:
    """A statement against each earlier memory that fits a pattern, or is the speaker's and has all the words named.

    One that has ended gets it too, for the day when what ended it is deleted.
    """
    patterns = [position for position in retraction.positions if is_pattern(position)]
    words = set(stems(retraction.about))
    if not patterns and not words:
        return []
    await ledger.open(await _stored_slots(ledger, message, patterns, words))
    make, statements = Sayings(ledger.change.space, message), []
    for memory in ledger.memories.values():
        reworded_since = any(edit.previous_fact and edit.at > message.received_at for edit in memory.edits)
        if reworded_since or memory.origin.audience != message.origin.audience:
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


async def _stored_slots(ledger: OpenSlots, message: Message, patterns: list[Position], words: set[str]) -> list[str]:
    db, space = ledger.change.db, ledger.change.space
    readable = where.addressed_to(message.origin.audience)
    slots: list[str] = []
    if patterns:
        # The longest literal part narrows the index; the pattern itself is tested afterwards.
        parts = {re.compile(re.escape(max(position.slot.split("*"), key=len))) for position in patterns}
        fitting: Document = {"content.slot": {"$in": list(parts)}}
        slots += [found["slot"] for found in await db.parts(Memory, space, readable | fitting, "slot")]
    if words:
        facts = await db.parts(
            Memory, space, readable | where.all_of(*where.mentioning("content.fact", words)), "slot", "content.fact"
        )
        slots += [found["slot"] for found in facts if words.issubset(stems(found["content"]["fact"]))]
    return slots
