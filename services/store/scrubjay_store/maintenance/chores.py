"""`gc`, `distill` and `rebuild`, for one user. A dry run takes the same steps and leaves them unwritten."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from msgspec.structs import replace

from scrubjay_store import clock
from scrubjay_store.change import Change, SpaceErased, commit
from scrubjay_store.consolidation.ledger import Ledger
from scrubjay_store.consolidation.statements import RUN_LIFE, readdressed
from scrubjay_store.database import Database
from scrubjay_store.documents import Document, R, keyed
from scrubjay_store.embedding import Embedder
from scrubjay_store.erasure.scrub import bury
from scrubjay_store.graph.duplicates import near_duplicates
from scrubjay_store.graph.orphans import orphaned_ties
from scrubjay_store.maintenance.vectors import embedded, wording
from scrubjay_store.records import Audience, Edit, Memory, Message, Record, Statement, Tie
from scrubjay_store.space import Space

Step = dict[str, str]
"""One thing changed: `user_id`, `action` and `id`."""


def _step(space: Space, action: str, id: str, **more: str) -> Step:
    return {"user_id": space.user_id, "action": action, "id": id, **more}


@dataclass
class Chores:
    db: Database
    embedder: Embedder
    retention_days: int | None

    async def gc(self, space: Space, *, dry_run: bool = False) -> list[Step]:
        now = clock.now()
        expired = {"status": "active", "content.expires_at": {"$lte": now}}
        steps = await self._apply(_archive, Memory, space, expired, dry_run)
        if self.retention_days:
            old = {"status": "done", "said_at": {"$lt": now - timedelta(days=self.retention_days)}}
            steps += await self._apply(_retire, Message, space, old, dry_run)
        # Ties first: one that is added meanwhile must not look like an orphan.
        ties = await self.db.find(Tie, space, {})
        memories = await self.db.find(Memory, space, {}, projection={"embedding": 0})
        if orphans := orphaned_ties(memories, ties):
            steps += await commit(self.db, space, partial(_untie, orphans), dry_run=dry_run)
        if merges := await near_duplicates(space, memories, ties, self.embedder):
            steps += await commit(self.db, space, partial(_merge, merges), dry_run=dry_run)
        return steps

    async def distill(self, space: Space, run_id: str | None, *, dry_run: bool) -> list[Step]:
        run = {"origin.audience.scope": "run"} | ({"origin.audience.owner": run_id} if run_id else {})
        lasting = {
            "status": "active",
            "standing": {"$ne": "unverified"},
            "content.expires_at": {"$not": {"$lte": clock.now()}},
            "content.tags": {"$nin": ["todo", ["sentiment"]]},
        }
        return await self._apply(_promote, Memory, space, run | lasting, dry_run)

    async def rebuild(self, space: Space, *, stale_only: bool, dry_run: bool = False) -> list[Step]:
        query = {"embedding.model": {"$exists": True} | ({"$ne": self.embedder.model} if stale_only else {})}
        steps = []
        # A memory takes its statement's vector, so statements come first and the fold does the rest.
        for kind in (Statement, Message):
            async for page in self.db.pages(kind, space, query):
                bare = await self.db.find(kind, space, keyed(space, page), projection={"embedding": 0})
                fresh = bare if dry_run else await embedded(self.embedder, bare)
                steps += await commit(self.db, space, partial(_revector, fresh), dry_run=dry_run)
        return steps

    async def gc_where_due(self) -> None:
        """A user is due once they have changed, or when their next memory expires."""
        async for space in self.db.each_space({} if self.retention_days else {"gc_due": {"$lte": clock.now()}}):
            with suppress(SpaceErased):
                await self.gc(space)
            expiring = space.selector | {"status": "active", "content.expires_at": {"$ne": None}}
            first = await self.db[Memory].find_one(expiring, sort=[("content.expires_at", 1)])
            due = {"$set": {"gc_due": first["content"]["expires_at"]}} if first else {"$unset": {"gc_due": 1}}
            await self.db.spaces.update_one(space.selector | {"revision": space.revision}, due)

    async def finish_rebuild(self) -> None:
        """After a change of model. It picks up wherever it was stopped, since every vector names its model."""
        under_way = {"_id": "format", "model": self.embedder.model, "rebuilding": True}
        if await self.db.meta.find_one(under_way):
            async for space in self.db.each_space({}):
                with suppress(SpaceErased):
                    await self.rebuild(space, stale_only=True)
            await self.db.meta.update_one(under_way, {"$unset": {"rebuilding": 1}})

    async def _apply(
        self,
        decide: Callable[[Change, list[R]], Awaitable[list[Step]]],
        kind: type[R],
        space: Space,
        query: Document,
        dry_run: bool,
    ) -> list[Step]:
        async def on(page: list[str], change: Change) -> list[Step]:
            return await decide(change, await self.db.find(kind, space, query | keyed(space, page)))

        pages = self.db.pages(kind, space, query)
        return [
            step async for page in pages for step in await commit(self.db, space, partial(on, page), dry_run=dry_run)
        ]


async def _archive(change: Change, memories: list[Memory]) -> list[Step]:
    ledger = Ledger(change)
    await ledger.open(memory.slot for memory in memories)
    for memory in memories:
        # As of its expiry, so that history doesn't depend on when `gc` came by.
        at = max(memory.content.expires_at or change.now, memory.reinforced_at, *(edit.at for edit in memory.edits))
        ledger.amend(memory, Edit(at, {"status": "archived"}))
    await ledger.close()
    return [_step(change.space, "archived", change.space.public(memory.key)) for memory in memories]


async def _retire(change: Change, messages: list[Message]) -> list[Step]:
    for message in messages:
        bury(change, message)
    return [
        _step(change.space, "deleted", m.origin.message_id, conversation_id=m.origin.conversation_id) for m in messages
    ]


async def _untie(ties: list[Tie], change: Change) -> list[Step]:
    for tie in ties:
        change.drop(tie)
    return [_step(change.space, "untied", change.space.public(tie.key)) for tie in ties]


async def _merge(merges: list[Tie], change: Change) -> list[Step]:
    for tie in merges:
        change.put(tie)
    return [
        _step(change.space, "merged", change.space.public(t.source), into=change.space.public(t.target)) for t in merges
    ]


async def _promote(change: Change, memories: list[Memory]) -> list[Step]:
    ledger = Ledger(change)
    await ledger.open(slot for m in memories for slot in (m.slot, readdressed(change.space, m.slot, Audience())))
    for memory in memories:
        for statement in ledger.behind(memory):
            ledger.put(_as_the_users(change.space, statement))
    await ledger.close()
    return [_step(change.space, "distilled", change.space.public(memory.key)) for memory in memories]


def _as_the_users(space: Space, statement: Statement) -> Statement:
    assert statement.content is not None
    by_the_run = statement.content.expires_at == statement.received_at + RUN_LIFE
    return replace(
        statement,
        slot=readdressed(space, statement.slot, Audience()),
        topic=readdressed(space, statement.topic, Audience()),
        origin=replace(statement.origin, audience=Audience()),
        content=replace(statement.content, expires_at=None) if by_the_run else statement.content,
    )


async def _revector(records: list[Record], change: Change) -> list[Step]:
    """A record whose words changed meanwhile gets its vector from that change."""
    statements = [record for record in records if isinstance(record, Statement)]
    ledger = Ledger(change)
    await ledger.open((), keyed(change.space, (statement.key for statement in statements)))
    for statement in statements:
        if (current := ledger.statements.get(statement.key)) and wording(current) == wording(statement):
            ledger.put(replace(current, embedding=statement.embedding))
    await ledger.close()
    ids = [change.space.public(memory.key) for memory in ledger.memories.values()]
    messages = {record.key: record for record in records if isinstance(record, Message)}
    for key, message in (await change.get(Message, messages)).items():
        if message.text == messages[key].text:
            change.put(replace(message, embedding=messages[key].embedding), "embedded")
            ids.append(message.origin.message_id)
    return [_step(change.space, "embedded", id) for id in ids]
