"""Enters the statements of messages that were just read, in place of what an earlier reading had made of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from scrubjay.candidates import ERASED
from scrubjay_store.adapters.mongo import where
from scrubjay_store.domain.fold import said_order
from scrubjay_store.domain.markers import marker
from scrubjay_store.domain.records import ManualEdge, Message, Statement, VerdictKind
from scrubjay_store.domain.rereading import carried_over
from scrubjay_store.domain.slots import names_given, slotted, subject_name
from scrubjay_store.domain.verdicts import verdict
from scrubjay_store.writing.consolidation.consolidator import Consolidation
from scrubjay_store.writing.consolidation.open_slots import OpenSlots


@dataclass(frozen=True)
class Reading:
    """What was read in one message, or one page of that."""

    message: Message
    statements: list[Statement]
    unread: list[Statement] = field(default_factory=list)
    """What an earlier reading had, and this one has not."""


async def enter(consolidation: Consolidation, readings: Sequence[Reading]) -> list[Statement]:
    """Folds, and returns the statements that were said before their claim was erased. Their words must go too."""
    slots, neighbours, space = consolidation.slots, consolidation.neighbours, consolidation.slots.change.space
    read = [statement for reading in readings for statement in reading.statements]
    with consolidation.as_committed():
        known = [statement.key for statement in read if statement.key in neighbours.statements]
        new = (s for s in read if s.kind == "says" and s.key not in neighbours.statements)
        erased = {statement.key: at for statement in new if (at := neighbours.erased_at(statement))}
    before = await slots.load([*known, *(statement.key for reading in readings for statement in reading.unread)])

    late = []
    broken = {statement.message for statement in read if statement.key in erased and statement.role}
    erased_last = max(erased.values(), default=slots.change.now)
    for statement in read:
        if old := before.get(statement.key):
            statement = carried_over(space, old, replace(statement, embedding=statement.embedding or old.embedding))
        elif statement.key in erased or (statement.role == "whole" and statement.message in broken):
            late.append(statement)
            statement = marker(space, statement, erased.get(statement.key, erased_last))
        slots.put(replace(statement, role=None) if statement.message in broken else statement)
    await _drop_unread(slots, readings)
    renamed = await match_own_names(consolidation)
    await _keep_endings_that_cannot_be_read_again(slots, before)
    # An erased or rewritten statement keeps the verdicts that it has.
    kept = {key for key, old in before.items() if old.kind == "erased" or old.edited_at}
    await consolidation.judge({*(statement.key for statement in read), *renamed} - kept)
    await slots.open(slots.statements[statement.key].slot for statement in read)
    await slots.fold()
    return late


async def match_own_names(consolidation: Consolidation) -> list[str]:
    """Moves what is said of the user by name to their own slots, whichever came first. Returns the keys moved."""
    slots, neighbours = consolidation.slots, consolidation.neighbours
    changed = [statement for statement in slots.changed.values() if statement]
    with consolidation.as_committed():
        names = neighbours.own_names(changed)
        waiting = [s.key for name in set[str]().union(*map(names_given, changed)) for s in neighbours.about(name)]
    named = [s for s in (*changed, *(await slots.load(waiting)).values()) if subject_name(s) in names]
    for statement in named:
        slots.put(slotted(slots.change.space, replace(statement, by_own_name=True)))
    return [statement.key for statement in named]


async def _drop_unread(slots: OpenSlots, readings: Sequence[Reading]) -> None:
    """A memory that a caller edited or linked outlives a reader who doesn't find it, but not its message's edit."""
    unread = [s for reading in readings for old in reading.unread if (s := slots.statements.get(old.key))]
    edited = {reading.message.key for reading in readings if reading.message.task == "redo"}
    doubted = {s.key for s in unread if s.kind == "says" and s.message not in edited}
    spared = {statement.key for statement in unread if statement.key in doubted and statement.edited_at}
    if doubted:
        await slots.open(statement.slot for statement in unread)
        at_stake = [m for m in slots.stored.values() if all(source.statement in doubted for source in m.sources)]
        edges = await slots.change.db.find(ManualEdge, slots.change.space, where.edges_of(m.key for m in at_stake))
        linked = {end for edge in edges for end in (edge.source, edge.target, edge.evidence)}
        spared |= {source.statement for m in at_stake if m.edits or m.key in linked for source in m.sources}
    for statement in unread:
        if statement.key not in spared and statement.kind != "erased":
            slots.drop(statement)


async def _keep_endings_that_cannot_be_read_again(slots: OpenSlots, before: dict[str, Statement]) -> None:
    """A claim that moves to another slot stays ended by the language model, and by words that are gone since."""
    moved = [(old, now) for key, old in before.items() if (now := slots.statements.get(key)) and now.claim != old.claim]
    if not moved:
        return
    await slots.open(old.slot for old, _ in moved)
    forgetting = {given.statement for given in slots.verdicts.values() if given.kind == "forgets"}
    ended = ((m, m.ended_by.statement) for m in slots.stored.values() if m.ended_by)
    enders = {source.statement: ender for m, ender in ended if ender not in forgetting for source in m.sources}
    endings: list[tuple[str, VerdictKind, Statement]] = [
        (enders[old.key], "ends", now) for old, now in moved if old.key in enders
    ]
    endings += [
        (given.statement, given.kind, now)
        for given in slots.verdicts.values()
        if given.kind == "forgets"
        for old, now in moved
        if given.slot == old.slot and given.value in ("", old.value) and said_order(old) < said_order(given)
    ]
    later = await slots.load(key for key, _, _ in endings)
    readable = await slots.change.get(Message, {statement.message for statement in later.values()})
    for key, kind, now in endings:
        if (ender := later.get(key)) and ender.inferred and ender.kind == "remark":
            slots.put_verdict(verdict(slots.change.space, ender, kind, now.claim, "model"))
        elif ender and (ender.message not in readable or ERASED in readable[ender.message].text):
            slots.put_verdict(verdict(slots.change.space, ender, kind, now.claim))
