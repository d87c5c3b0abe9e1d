"""Callers' changes to a memory."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from scrubjay.bus.listener import Listener
from scrubjay.candidates import Candidate, Turn
from scrubjay.faults import Conflict
from scrubjay.schemas import memories as api
from scrubjay.schemas.common import Asker
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.fold import said_order
from scrubjay_store.domain.records import Edit, Embedding, Memory, Statement, Verdict
from scrubjay_store.domain.statements import as_one_statement, reworded
from scrubjay_store.index.cache import UserCache
from scrubjay_store.reading import lookup
from scrubjay_store.reading.replies import memory_view
from scrubjay_store.writing.consolidation.consolidator import Consolidation, Consolidator
from scrubjay_store.writing.consolidation.entering import match_own_names
from scrubjay_store.writing.consolidation.open_slots import OpenSlots


@dataclass
class MemoryEdits:
    db: Database
    cache: UserCache
    embedder: Embedder
    consolidator: Consolidator
    listener: Listener

    async def edit(self, access: Access, memory_id: str, edit: api.MemoryEdit, asker: Asker) -> api.Memory:
        return await self._amend(access, memory_id, asker, edit.changes, edit.version)

    async def boost(self, access: Access, memory_id: str, asker: Asker) -> api.Memory:
        return await self._amend(access, memory_id, asker, {"boost": True}, None)

    async def _amend(
        self, access: Access, memory_id: str, asker: Asker, changes: dict[str, Any], version: int | None
    ) -> api.Memory:
        space, viewer = await lookup.space_holding(self.db, access, memory_id), access.viewer(asker)
        before = await lookup.memory(self.db, space, memory_id, viewer)
        access.to_write(space.user_id)
        is_reworded = changes.get("fact", before.content.fact) != before.content.fact

        async def current(slots: OpenSlots) -> Memory:
            memory = await lookup.memory(slots.change.db, space, memory_id, viewer)
            if version not in (None, memory.version):
                raise Conflict(f"version: the memory is at version {memory.version} now.")
            await slots.open([memory.slot])
            return memory

        async def amend(change: Change) -> Memory:
            return await _apply(slots := OpenSlots(change), await current(slots), changes, None)

        async def reword(candidate: Candidate, embedding: Embedding, consolidation: Consolidation) -> Memory:
            memory = await current(consolidation.slots)
            await _reword(consolidation, memory, candidate, embedding)
            return await _apply(consolidation.slots, memory, changes, memory.content.fact)

        if is_reworded:
            memory = await self.consolidator.commit(space, partial(reword, *await self._read(changes["fact"], before)))
        else:
            memory = await commit(self.db, space, amend)
        return memory_view(await self.cache.holding(access, memory_id), memory, viewer, clock.now())

    async def _read(self, fact: str, memory: Memory) -> tuple[Candidate, Embedding]:
        turn = Turn(text=fact, said_at=memory.valid_from, speaker=memory.origin.speaker, verbatim=True)
        return (await self.listener.extract(turn)).candidates[0], (await self.embedder.facts([fact]))[0]


async def _apply(slots: OpenSlots, memory: Memory, changes: dict[str, Any], previous_fact: str | None) -> Memory:
    now, restoring = slots.change.now, changes.get("status") == "active"
    if (expiry := memory.content.expires_at) and expiry <= now:
        if restoring:
            changes = {"expires_at": None} | changes
        elif "expires_at" in changes and memory.status == "archived" and (memory.valid_to or expiry) >= expiry:
            # A new expiry works the same whether or not `gc` has been by.
            changes = {"status": "active"} | changes
    slots.amend(memory, Edit(now, changes, previous_fact))
    if restoring:
        await _overrule_endings(slots, memory.key)
    await slots.close()
    return slots.memories[memory.key]


async def _overrule_endings(slots: OpenSlots, key: str) -> None:
    """One after the other, since with the first gone another may end it."""
    await slots.fold()
    while ending := slots.memories[key].ended_by:
        for statement in slots.behind(slots.memories[key]):
            slots.put(replace(statement, overruled=(*statement.overruled, ending.message)))
        await slots.fold()


async def _reword(consolidation: Consolidation, memory: Memory, candidate: Candidate, embedding: Embedding) -> None:
    """Its statements keep their keys, so reading their messages again undoes nothing."""
    slots, change = consolidation.slots, consolidation.slots.change
    await slots.fold()
    own = slots.behind(memory)
    await _drop_parts(slots, own)
    candidate = as_one_statement(candidate) if candidate.parts else candidate
    for statement in own:
        slots.put(reworded(change.space, statement, candidate, embedding, change.now))
    await match_own_names(consolidation)
    statements = [slots.statements[statement.key] for statement in own]
    await slots.open([statements[0].slot])
    if memory.status == "active" and _is_overtaken(slots, statements):
        for statement in statements:
            slots.put(replace(statement, said_at=change.now, received_at=change.now))
    await consolidation.judge([statement.key for statement in own])


async def _drop_parts(slots: OpenSlots, own: list[Statement]) -> None:
    """The old words' claims go with them, but for those that have become memories of their own."""
    posted = {statement.message for statement in own if statement.role == "whole"}
    in_a_memory = {statement.key for period in slots.periods for statement in period.statements}
    for part in [s for s in await slots.said_in(posted) if s.role == "part"] if posted else ():
        if part.key in in_a_memory:
            slots.put(replace(part, role=None))
        else:
            slots.drop(part)


def _is_overtaken(slots: OpenSlots, statements: list[Statement]) -> bool:
    """A correction is the latest word on its subject, so it must go after whatever else its slot holds."""
    own, first = {statement.key for statement in statements}, statements[0]
    others: list[Statement | Verdict] = [*slots.statements.values(), *slots.verdicts.values()]
    return any(
        other.slot == first.slot and other.key not in own and said_order(other) > said_order(first) for other in others
    )
