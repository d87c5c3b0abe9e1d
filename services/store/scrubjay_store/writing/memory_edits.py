"""Callers' changes to a memory."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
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
from scrubjay_store.domain.records import Edit, Embedding, Memory, Statement
from scrubjay_store.domain.statements import restated
from scrubjay_store.index.cache import UserCache
from scrubjay_store.reading import lookup
from scrubjay_store.reading.replies import memory_view
from scrubjay_store.writing.consolidation.open_slots import OpenSlots


@dataclass
class MemoryEdits:
    db: Database
    cache: UserCache
    embedder: Embedder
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
        reworded = changes.get("fact", before.content.fact) != before.content.fact
        rewording = await self._read(changes["fact"], before) if reworded else None

        async def decide(change: Change) -> Memory:
            memory = await lookup.memory(change.db, space, memory_id, viewer)
            if version not in (None, memory.version):
                raise Conflict(f"version: the memory is at version {memory.version} now.")
            return await _apply(OpenSlots(change), memory, changes, rewording)

        memory = await commit(self.db, space, decide)
        return memory_view(await self.cache.holding(access, memory_id), memory, viewer, clock.now())

    async def _read(self, fact: str, memory: Memory) -> tuple[Candidate, Embedding]:
        turn = Turn(text=fact, said_at=memory.valid_from, speaker=memory.origin.speaker, verbatim=True)
        return (await self.listener.extract(turn)).candidates[0], (await self.embedder.facts([fact]))[0]


async def _apply(
    ledger: OpenSlots, memory: Memory, changes: dict[str, Any], rewording: tuple[Candidate, Embedding] | None
) -> Memory:
    now, restoring = ledger.change.now, changes.get("status") == "active"
    if (expiry := memory.content.expires_at) and expiry <= now:
        if restoring:
            changes = {"expires_at": None} | changes
        elif "expires_at" in changes and memory.status == "archived" and (memory.valid_to or expiry) >= expiry:
            # A new expiry works the same whether or not `gc` has been by.
            changes = {"status": "active"} | changes
    await ledger.open([memory.slot])
    if rewording:
        await _reword(ledger, memory, *rewording)
    ledger.amend(memory, Edit(now, changes, memory.content.fact if rewording else None))
    await ledger.close()
    if restoring and ledger.memories[memory.key].status != "active":
        raise Conflict("status: a later statement superseded this memory. Post the fact again to make it current.")
    return ledger.memories[memory.key]


async def _reword(ledger: OpenSlots, memory: Memory, candidate: Candidate, embedding: Embedding) -> None:
    """Its statements keep their keys, so a replay of their messages undoes nothing."""
    change = ledger.change
    statements = [replace(restated(change.space, s, candidate, embedding), edited=True) for s in ledger.behind(memory)]
    await ledger.open([statements[0].slot])
    if memory.status == "active":
        statements = _as_the_latest(statements, ledger.slot(statements[0].slot), change.now)
    for statement in statements:
        ledger.put(statement)


def _as_the_latest(statements: list[Statement], slot: Iterable[Statement], now: datetime) -> list[Statement]:
    """A correction is the latest word on its subject, so it goes after whatever else the slot holds."""
    own = {statement.key for statement in statements}
    if any(other.key not in own and said_order(other) > said_order(statements[0]) for other in slot):
        return [replace(statement, said_at=now, received_at=now) for statement in statements]
    return statements
