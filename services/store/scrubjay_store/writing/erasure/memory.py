"""Erases one memory: its statements become markers, and its words leave the messages."""

from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from scrubjay_store.domain.erased_words import Wording
from scrubjay_store.domain.markers import fingerprints, marker
from scrubjay_store.domain.records import Memory, Message, Statement
from scrubjay_store.domain.verdicts import lasting_endings
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.erasure.echoes import await_echoes
from scrubjay_store.writing.erasure.scrub import scrub, wordings_of


class Marked(NamedTuple):
    statements: list[Statement]
    """As they were."""
    wordings: set[Wording]
    scrubbed: list[Message]


async def erase_memory(slots: OpenSlots, memory: Memory) -> list[Message]:
    """Returns the messages to send again."""
    change = slots.change
    erased, wordings, scrubbed = await turn_into_markers(slots, memory, change.now)
    await slots.close()
    await await_echoes(change, erased, wordings)
    change.log_erasure(
        kind="memory",
        keys=tuple({statement.key for statement in erased}),
        fingerprints=tuple({each for statement in erased for each in fingerprints(change.space, statement)}),
        audience=memory.origin.audience,
    )
    return scrubbed


async def turn_into_markers(slots: OpenSlots, memory: Memory, at: datetime) -> Marked:
    change = slots.change
    await slots.open([memory.slot])
    await slots.fold()
    own = slots.behind(memory)
    erased = own + _posted_with(slots, own)
    for verdict in lasting_endings(change.space, slots.periods, erased):
        slots.put_verdict(verdict)
    for statement in erased:
        slots.put(replace(marker(change.space, statement, at), role=None))
    posted = {statement.message for statement in erased if statement.role}
    for statement in [s for s in slots.statements.values() if s.message in posted]:
        slots.put(replace(statement, role=None))
    wordings = wordings_of(own) | {Wording.of(edit.previous_fact) for edit in memory.edits if edit.previous_fact}
    return Marked(erased, wordings, await scrub(slots, erased, wordings, within={}))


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
