"""`gc`: archives what has expired, applies retention, tidies the graph and trims the journal."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from msgspec.structs import replace

from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo import journal, leases, spaces, where
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Edit, ManualEdge, Memory, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.erasure.scrub import bury
from scrubjay_store.writing.maintenance.duplicate_entities import near_duplicates
from scrubjay_store.writing.maintenance.orphaned_edges import orphaned_edges
from scrubjay_store.writing.maintenance.steps import Step, for_each_user, page_by_page, step


@dataclass
class Collector:
    db: Database
    embedder: Embedder
    retention_days: int | None

    async def collect(self, space: Space, *, dry_run: bool = False) -> list[Step]:
        db, now = self.db, clock.now()
        steps = await page_by_page(db, space, Memory, where.expired(now), _archive, dry_run=dry_run)
        if self.retention_days:
            old = where.status("done") | where.said_before(now - timedelta(days=self.retention_days))
            steps += await page_by_page(db, space, Message, old, _retire, dry_run=dry_run)
        # Edges first: one that is added meanwhile must not look like an orphan.
        edges = await db.find(ManualEdge, space, {})
        memories = await db.find(Memory, space, {}, without=["embedding"])
        if orphans := orphaned_edges(memories, edges):
            steps += await commit(db, space, partial(_drop_edges, orphans), dry_run=dry_run)
        if merges := await near_duplicates(space, memories, edges, self.embedder):
            steps += await commit(db, space, partial(_merge, merges), dry_run=dry_run)
        if not dry_run:
            await journal.trim(db, space)
        return steps

    async def collect_where_due(self, interval: timedelta) -> None:
        """A user is due once they have changed, when a memory expires, or when a message outlives the retention."""
        await spaces.note_retention(self.db, self.retention_days)
        await for_each_user(spaces.each_due_for_gc(self.db, clock.now()), partial(self._collect_once, interval))

    async def _collect_once(self, interval: timedelta, space: Space) -> None:
        """Once in each interval, however many workers come by."""
        if await leases.take(self.db, f"gc/{space.epoch}/{self.retention_days}", interval):
            await self.collect(space)
            await spaces.schedule_gc(self.db, space, await self._next_due(space))

    async def _next_due(self, space: Space) -> datetime | None:
        expiring = await self.db.find(Memory, space, where.EXPIRING, sort=["content.expires_at"], limit=1)
        times = [memory.content.expires_at for memory in expiring]
        if self.retention_days:
            oldest = await self.db.find(Message, space, where.status("done"), sort=["said_at"], limit=1)
            times += [message.said_at + timedelta(days=self.retention_days) for message in oldest]
        return min(filter(None, times), default=None)


async def _archive(change: Change, memories: list[Memory]) -> list[Step]:
    slots = OpenSlots(change)
    await slots.open(memory.slot for memory in memories)
    for memory in memories:
        # As of its expiry, so that history doesn't depend on when `gc` came by.
        at = max(memory.content.expires_at or change.now, memory.reinforced_at, *(edit.at for edit in memory.edits))
        slots.amend(memory, Edit(at, {"status": "archived"}))
    await slots.close()
    return [step(change.space, "archived", change.space.public(memory.key)) for memory in memories]


async def _retire(change: Change, messages: list[Message]) -> list[Step]:
    """Their memories stay, and so does what their remarks ended, but not the remarks' words."""
    slots = OpenSlots(change)
    for statement in await slots.said_in({message.key for message in messages}):
        if statement.remark and not slots.verdicts_by(statement):
            slots.drop(statement)
        elif statement.remark:
            slots.put(replace(statement, remark=""))
    for message in messages:
        bury(change, message)
    return [
        step(change.space, "deleted", m.origin.message_id, conversation_id=m.origin.conversation_id) for m in messages
    ]


async def _drop_edges(edges: list[ManualEdge], change: Change) -> list[Step]:
    for edge in edges:
        change.drop(edge)
    return [step(change.space, "untied", change.space.public(edge.key)) for edge in edges]


async def _merge(merges: list[ManualEdge], change: Change) -> list[Step]:
    public = change.space.public
    for edge in merges:
        change.put(edge)
    return [step(change.space, "merged", public(edge.source), into=public(edge.target)) for edge in merges]
