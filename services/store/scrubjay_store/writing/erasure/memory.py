"""Erases one memory: its statements become markers, and its words leave the messages."""

from msgspec.structs import replace

from scrubjay_store.domain.erased_words import Wording
from scrubjay_store.domain.markers import marker
from scrubjay_store.domain.records import Memory, Message, Statement
from scrubjay_store.domain.verdicts import lasting_endings
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.erasure.scrub import scrub, wordings_of


async def erase_memory(slots: OpenSlots, memory: Memory) -> list[Message]:
    """Returns the messages to send again."""
    change = slots.change
    await slots.open([memory.slot])
    await slots.fold()
    own = slots.behind(memory)
    erased = own + _posted_with(slots, own)
    for verdict in lasting_endings(change.space, slots.periods, erased):
        slots.put_verdict(verdict)
    for statement in erased:
        slots.put(replace(marker(change.space, statement, change.now), role=None))
    posted = {statement.message for statement in erased if statement.role}
    for statement in [s for s in slots.statements.values() if s.message in posted]:
        slots.put(replace(statement, role=None))
    wordings = wordings_of(own) | {Wording.of(edit.previous_fact) for edit in memory.edits if edit.previous_fact}
    scrubbed = await scrub(slots, erased, wordings, within={})
    await slots.close()
    return scrubbed


def _posted_with(slots: OpenSlots, erased: list[Statement]) -> list[Statement]:
    """A posted fact holds the words of each part, and takes along the parts that are no memories of their own."""
    in_a_memory = {statement.key for period in slots.periods for statement in period.statements}
    parts_of, wholes_of = ({s.message for s in erased if s.role == role} for role in ("whole", "part"))
    wholes = [
        statement
        for period in slots.periods
        if any(s.role == "whole" and s.message in wholes_of for s in period.statements)
        for statement in period.statements
    ]
    parts = (s for s in slots.statements.values() if s.role == "part" and s.message in parts_of and s.kind == "says")
    return wholes + [part for part in parts if part.key not in in_a_memory]
