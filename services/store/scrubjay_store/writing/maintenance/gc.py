"""`gc`: archives what has expired, applies retention, and tidies the graph."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo import spaces, where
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
        memories = await db.find(Memory, space, {}, projection={"embedding": 0})
        if orphans := orphaned_edges(memories, edges):
            steps += await commit(db, space, partial(_drop_edges, orphans), dry_run=dry_run)
        if merges := await near_duplicates(space, memories, edges, self.embedder):
            steps += await commit(db, space, partial(_merge, merges), dry_run=dry_run)
        return steps

    async def collect_where_due(self) -> None:
        """A user is due once they have changed, or when their next memory expires."""
        due = {} if self.retention_days else spaces.due_for_gc(clock.now())
        await for_each_user(self.db, due, self._collect_and_reschedule)

    async def _collect_and_reschedule(self, space: Space) -> None:
        await self.collect(space)
        first = await self.db.find(Memory, space, where.EXPIRING, sort=["content.expires_at"], limit=1)
        await spaces.schedule_gc(self.db, space, first[0].content.expires_at if first else None)


async def _archive(change: Change, memories: list[Memory]) -> list[Step]:
    ledger = OpenSlots(change)
    await ledger.open(memory.slot for memory in memories)
    for memory in memories:
        # As of its expiry, so that history doesn't depend on when `gc` came by.
        at = max(memory.content.expires_at or change.now, memory.reinforced_at, *(edit.at for edit in memory.edits))
        ledger.amend(memory, Edit(at, {"status": "archived"}))
    await ledger.close()
    return [step(change.space, "archived", change.space.public(memory.key)) for memory in memories]


async def _retire(change: Change, messages: list[Message]) -> list[Step]:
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
