"""`gc`: archives what has expired, applies retention, and tidies the graph."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from scrubjay_store import clock
from scrubjay_store.change import Change, commit
from scrubjay_store.consolidation.ledger import Ledger
from scrubjay_store.database import Database
from scrubjay_store.documents import expired
from scrubjay_store.embedding import Embedder
from scrubjay_store.erasure.scrub import bury
from scrubjay_store.graph.duplicates import near_duplicates
from scrubjay_store.graph.orphans import orphaned_ties
from scrubjay_store.maintenance.steps import Step, for_each_user, page_by_page, step
from scrubjay_store.records import Edit, Memory, Message, Tie
from scrubjay_store.space import Space


@dataclass
class Collector:
    db: Database
    embedder: Embedder
    retention_days: int | None

    async def collect(self, space: Space, *, dry_run: bool = False) -> list[Step]:
        db, now = self.db, clock.now()
        steps = await page_by_page(db, space, Memory, expired(now), _archive, dry_run=dry_run)
        if self.retention_days:
            old = {"status": "done", "said_at": {"$lt": now - timedelta(days=self.retention_days)}}
            steps += await page_by_page(db, space, Message, old, _retire, dry_run=dry_run)
        # Ties first: one that is added meanwhile must not look like an orphan.
        ties = await db.find(Tie, space, {})
        memories = await db.find(Memory, space, {}, projection={"embedding": 0})
        if orphans := orphaned_ties(memories, ties):
            steps += await commit(db, space, partial(_untie, orphans), dry_run=dry_run)
        if merges := await near_duplicates(space, memories, ties, self.embedder):
            steps += await commit(db, space, partial(_merge, merges), dry_run=dry_run)
        return steps

    async def collect_where_due(self) -> None:
        """A user is due once they have changed, or when their next memory expires."""
        due = {} if self.retention_days else {"gc_due": {"$lte": clock.now()}}
        await for_each_user(self.db, due, self._collect_and_reschedule)

    async def _collect_and_reschedule(self, space: Space) -> None:
        await self.collect(space)
        expiring = space.selector | {"status": "active", "content.expires_at": {"$ne": None}}
        first = await self.db[Memory].find_one(expiring, sort=[("content.expires_at", 1)])
        due = {"$set": {"gc_due": first["content"]["expires_at"]}} if first else {"$unset": {"gc_due": 1}}
        await self.db.spaces.update_one(space.selector | {"revision": space.revision}, due)


async def _archive(change: Change, memories: list[Memory]) -> list[Step]:
    ledger = Ledger(change)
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


async def _untie(ties: list[Tie], change: Change) -> list[Step]:
    for tie in ties:
        change.drop(tie)
    return [step(change.space, "untied", change.space.public(tie.key)) for tie in ties]


async def _merge(merges: list[Tie], change: Change) -> list[Step]:
    public = change.space.public
    for tie in merges:
        change.put(tie)
    return [step(change.space, "merged", public(tie.source), into=public(tie.target)) for tie in merges]
