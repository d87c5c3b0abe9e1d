"""Reading and editing memories."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from msgspec.structs import replace
from numpy.typing import NDArray

from scrubjay.bus.listener import Listener
from scrubjay.candidates import Candidate, Turn
from scrubjay.faults import Conflict
from scrubjay.schemas import memories as api
from scrubjay.schemas.common import Asker, Page
from scrubjay_store import clock, lookup, paging
from scrubjay_store.access import Access
from scrubjay_store.change import Change, commit
from scrubjay_store.consolidation.fold import said_order
from scrubjay_store.consolidation.ledger import Ledger
from scrubjay_store.consolidation.statements import restated
from scrubjay_store.database import Database
from scrubjay_store.embedding import Embedder
from scrubjay_store.recall import filters
from scrubjay_store.recall.index import MemoryTable
from scrubjay_store.records import Edit, Embedding, Memory, Statement
from scrubjay_store.replica import Replicas
from scrubjay_store.replies import memory_view

_RANKS: dict[str, Callable[[MemoryTable, datetime], NDArray[Any]]] = {
    "newest": lambda table, _: table.columns["moment"],
    "oldest": lambda table, _: -table.columns["moment"],
    "updated": lambda table, _: table.columns["updated"],
    "importance": lambda table, _: table.columns["importance"],
    "strength": lambda table, now: table.strengths(slice(None), now),
}


@dataclass
class Memories:
    db: Database
    replicas: Replicas
    embedder: Embedder
    listener: Listener

    async def page(self, access: Access, request: api.MemoryList) -> Page[api.Memory]:
        viewer, now = access.viewer(request), clock.now()
        replica = await self.replicas.of(access, request.user_id)
        table = replica.index.memories
        listed = table.visible(viewer) & filters.listed(replica.index, request, now)
        if request.standing:
            listed &= table.labelled("standing", request.standing)

        def tiebreak(row: int) -> paging.SortKey:
            memory, sign = replica.memory_at(row), 1 if request.sort == "oldest" else -1
            return sign * memory.valid_from.timestamp(), sign * memory.turn[0], sign * memory.turn[1], memory.key

        def view(row: int) -> api.Memory:
            return memory_view(replica, replica.memory_at(row), viewer, now)

        return paging.ranked(_RANKS[request.sort](table, now), listed, request, tiebreak, view)

    async def get(self, access: Access, memory_id: str, asker: Asker) -> api.Memory:
        replica, viewer = await self.replicas.holding(access, memory_id), access.viewer(asker)
        return memory_view(replica, replica.memory(memory_id, viewer), viewer, clock.now())

    async def history(self, access: Access, memory_id: str, asker: Asker) -> api.History:
        replica, viewer, now = await self.replicas.holding(access, memory_id), access.viewer(asker), clock.now()
        memory = replica.memory(memory_id, viewer)
        versions = sorted(
            _chain(memory, replica.memories), key=lambda m: (m.valid_from, m.valid_to is None, m.said_order)
        )
        return api.History(
            versions=[memory_view(replica, m, viewer, now) for m in versions if viewer.sees(m.origin.audience)],
            edits=[api.EditRecord(at=e.at, changes=e.changes, previous_fact=e.previous_fact) for e in memory.edits],
        )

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
            return await _apply(Ledger(change), memory, changes, rewording)

        memory = await commit(self.db, space, decide)
        return memory_view(await self.replicas.holding(access, memory_id), memory, viewer, clock.now())

    async def _read(self, fact: str, memory: Memory) -> tuple[Candidate, Embedding]:
        turn = Turn(text=fact, said_at=memory.valid_from, speaker=memory.origin.speaker, verbatim=True)
        return (await self.listener.extract(turn)).candidates[0], (await self.embedder.facts([fact]))[0]


async def _apply(
    ledger: Ledger, memory: Memory, changes: dict[str, Any], rewording: tuple[Candidate, Embedding] | None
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


async def _reword(ledger: Ledger, memory: Memory, candidate: Candidate, embedding: Embedding) -> None:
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


def _chain(memory: Memory, memories: dict[str, Memory]) -> list[Memory]:
    """Its slot's memories, and those that they replaced or were replaced by."""
    slots = {memory.slot}
    joins = {(m.slot, memories[m.superseded_by].slot) for m in memories.values() if m.superseded_by in memories}
    while reached := {slot for join in joins if slots.intersection(join) for slot in join} - slots:
        slots |= reached
    return [other for other in memories.values() if other.slot in slots]
