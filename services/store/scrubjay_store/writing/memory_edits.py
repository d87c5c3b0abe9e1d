"""Callers' changes to a memory."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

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
from scrubjay_store.domain.fading import status_at
from scrubjay_store.domain.fold import said_order
from scrubjay_store.domain.records import Edit, Embedding, Memory, Statement, Verdict
from scrubjay_store.domain.statements import Rewrite, reworded
from scrubjay_store.index.cache import UserCache
from scrubjay_store.reading import lookup
from scrubjay_store.reading.replies import memory_view
from scrubjay_store.writing.consolidation.consolidator import Consolidation, Consolidator
from scrubjay_store.writing.consolidation.entering import match_own_names
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.policy.withholder import Withholding


@dataclass
class MemoryEdits:
    db: Database
    cache: UserCache
    embedder: Embedder
    consolidator: Consolidator
    listener: Listener
    withholding: Withholding

    async def edit(self, access: Access, memory_id: str, edit: api.MemoryEdit, asker: Asker) -> api.Memory:
        return await self._amend(access, memory_id, asker, edit.changes, edit.version)

    async def boost(self, access: Access, memory_id: str, asker: Asker) -> api.Memory:
        return await self._amend(access, memory_id, asker, {"boost": True}, None)

    async def settle(self, access: Access, memory_id: str, request: api.Settle) -> api.Settled:
        """In one transaction, so that of two callers who keep opposite sides, the second is refused."""
        space, viewer = await lookup.space_holding(self.db, access, memory_id), access.viewer(request)
        await lookup.memory(self.db, space, memory_id, viewer)
        access.to_write(space.user_id)

        async def decide(change: Change) -> list[Memory]:
            kept = await lookup.memory(change.db, space, memory_id, viewer)
            if not kept.conflicts_with or status_at(kept, change.now) != "active":
                raise Conflict(f"This memory is in no conflict now. It is {status_at(kept, change.now)}.")
            slots = OpenSlots(change)
            await slots.open([_at_version(kept, request.version).slot])
            for key in kept.conflicts_with:
                slots.amend(slots.memories[key], Edit(change.now, {"status": "archived"}))
            await slots.close()
            return [slots.memories[key] for key in (kept.key, *kept.conflicts_with)]

        sides = await commit(self.db, space, decide)
        cached = await self.cache.holding(access, memory_id)
        kept, *archived = (memory_view(cached, side, viewer, clock.now()) for side in sides)
        return api.Settled(kept=kept, archived=archived)

    async def _amend(
        self, access: Access, memory_id: str, asker: Asker, changes: dict[str, Any], version: int | None
    ) -> api.Memory:
        space, viewer = await lookup.space_holding(self.db, access, memory_id), access.viewer(asker)
        before = await lookup.memory(self.db, space, memory_id, viewer)
        access.to_write(space.user_id)
        withholder = await self.withholding.of(space)
        changes = await withholder.classified.through(partial(withholder.memory_edit, changes))

        async def current(slots: OpenSlots) -> Memory:
            memory = _at_version(await lookup.memory(slots.change.db, space, memory_id, viewer), version)
            await slots.open([memory.slot])
            return memory

        async def amend(change: Change) -> Memory:
            return await _apply(slots := OpenSlots(change), await current(slots), changes, None)

        async def reword(candidate: Candidate, embedding: Embedding, consolidation: Consolidation) -> Memory:
            memory = await current(consolidation.slots)
            fact, key, project = _wording(memory, changes)
            if fact != _wording(before, changes).fact:
                raise Conflict("The memory was reworded meanwhile. Send the change again.")
            await _reword(consolidation, memory, Rewrite(candidate, embedding, key, project))
            return await _apply(
                consolidation.slots, memory, changes, memory.content.fact if "fact" in changes else None
            )

        if (wanted := _wording(before, changes)) != _wording(before, {}):
            memory = await self.consolidator.commit(space, partial(reword, *await self._read(wanted.fact, before)))
        else:
            memory = await commit(self.db, space, amend)
        return memory_view(await self.cache.holding(access, memory_id), memory, viewer, clock.now())

    async def _read(self, fact: str, memory: Memory) -> tuple[Candidate, Embedding]:
        turn = Turn(text=fact, said_at=memory.valid_from, speaker=memory.origin.speaker, verbatim=True)
        return (await self.listener.extract(turn)).candidates[0], (await self.embedder.facts([fact]))[0]


class _Wording(NamedTuple):
    """The fields that decide a memory's slot, so that a change of one consolidates it anew."""

    fact: str
    key: str | None
    project: str | None


def _wording(memory: Memory, changes: dict[str, Any]) -> _Wording:
    own = _Wording(memory.content.fact, memory.content.key, memory.origin.project)
    return own._replace(**{name: changes[name] for name in own._fields if name in changes})


def _at_version(memory: Memory, version: int | None) -> Memory:
    if version not in (None, memory.version):
        raise Conflict(f"version: the memory is at version {memory.version} now.")
    return memory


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


async def _reword(consolidation: Consolidation, memory: Memory, rewrite: Rewrite) -> None:
    """Its statements keep their keys, so reading their messages again undoes nothing."""
    slots, change = consolidation.slots, consolidation.slots.change
    await slots.fold()
    own = slots.behind(memory)
    await _drop_parts(slots, own)
    for statement in own:
        slots.put(reworded(change.space, statement, rewrite, change.now))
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
