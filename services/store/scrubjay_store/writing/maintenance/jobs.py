"""Starts training and maintenance, and reports on them."""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Literal, get_args

from scrubjay.faults import Invalid, NotFound
from scrubjay.schemas.admin import Distill, Job, JobKind, JobList, Maintenance, Train
from scrubjay.schemas.common import Outcome, Page
from scrubjay_store.adapters.background import Background
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo import jobs, policies, spaces, where
from scrubjay_store.adapters.mongo.change import SpaceErased
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.jobs import StoredJob
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.policy import IS_PAUSED
from scrubjay_store.domain.records import Conversation, Message
from scrubjay_store.domain.space import Space, new_key, split
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.reading import lookup, paging
from scrubjay_store.writing.consolidation.consolidator import Consolidator
from scrubjay_store.writing.maintenance.distill import distill
from scrubjay_store.writing.maintenance.gc import Collector
from scrubjay_store.writing.maintenance.rebuild import rebuild
from scrubjay_store.writing.maintenance.reread import reread
from scrubjay_store.writing.maintenance.steps import Step
from scrubjay_store.writing.requeue import requeue
from scrubjay_store.writing.waiting import Waiting

Chore = Callable[[Space], Awaitable[list[Step]]]

MAX_STEPS = 10_000
HEARTBEAT, ABANDONED = timedelta(seconds=10), timedelta(minutes=2)


@dataclass
class Jobs:
    db: Database
    embedder: Embedder
    consolidator: Consolidator
    collector: Collector
    outbox: Outbox
    waiting: Waiting
    background: Background

    async def train(self, access: Access, request: Train) -> Job:
        access.to_write(request.user_id)
        space, viewer = await lookup.space_of(self.db, access, request.user_id), access.viewer(request)
        if (await policies.in_force(self.db, space)).paused:
            raise Invalid(IS_PAUSED)
        job = Job(id=space.public(new_key()), kind="train", status="running", created_at=clock.now())
        chats = await self._latest_chats(space, viewer, request.conversations)
        await jobs.add(self.db, job, space, viewer.agent_id)
        turns = where.in_conversations(chat.key for chat in chats) | where.BY_USERS
        messages = await requeue(self.db, self.outbox, space, turns, job.id)
        await jobs.update(self.db, job.id, conversations=len({chat.id for chat in chats}), messages=messages)
        return await self._reply(access, job, wait=request.wait)

    async def gc(self, access: Access, request: Maintenance) -> Job:
        return await self._maintain(access, request, "gc", partial(self.collector.collect, dry_run=request.dry_run))

    async def distill(self, access: Access, request: Distill) -> Job:
        chore = partial(distill, self.db, self.consolidator, run_id=request.run_id, dry_run=request.dry_run)
        return await self._maintain(access, request, "distill", chore)

    async def rebuild(self, access: Access, request: Maintenance) -> Job:
        chore = partial(rebuild, self.db, self.embedder, dry_run=request.dry_run)
        return await self._maintain(access, request, "rebuild", chore)

    async def reread(self, access: Access, request: Maintenance) -> Job:
        chore = partial(reread, self.db, self.outbox, dry_run=request.dry_run)
        return await self._maintain(access, request, "reread", chore)

    async def get(self, access: Access, job_id: str) -> Job:
        return await self._current(access, await self._stored(access, job_id))

    async def page(self, access: Access, request: JobList) -> Page[Job]:
        """The latest first."""
        if request.user_id:
            access.to_read(request.user_id)
        query = jobs.seen_by(access, request.user_id)
        if request.running:
            query |= await jobs.under_way(self.db, access.tenant, clock.now() - ABANDONED)
        before = paging.read_cursor(request.cursor, tuple[datetime, str]) if request.cursor else None
        stored, total = await jobs.latest(self.db, query, before, request.limit + 1)
        current = [await self._current(access, job) for job in stored]
        return paging.cut(current, total, request, lambda job: (job.created_at, job.id), lambda job: job)

    async def _current(self, access: Access, job: StoredJob) -> Job:
        if job.kind == "train":
            return await self._progress(access, job)
        if job.status == "running" and job.alive_at < clock.now() - ABANDONED:
            return job.model_copy(
                update={"status": "failed", "error": "Its gateway stopped. It is safe to start again."}
            )
        return job

    async def _stored(self, access: Access, job_id: str) -> StoredJob:
        job = await jobs.get(self.db, access, job_id)
        if job is None:
            raise NotFound("No job has this id. Jobs are kept for a week.")
        return job

    async def _latest_chats(self, space: Space, viewer: Viewer, count: int | Literal["all"]) -> list[Conversation]:
        """One id may name several, for different audiences. A conversation that was erased doesn't count."""
        chats: list[Conversation] = []
        ids: set[str] = set()
        for chat in await self.db.find(Conversation, space, where.chats_seen_by(viewer), sort=[("last_at", -1)]):
            wanted = chat.id in ids or count == "all" or len(ids) < count
            if wanted and await self.db.exists(Message, space, where.in_conversations([chat.key])):
                ids.add(chat.id)
                chats.append(chat)
        return chats

    async def _progress(self, access: Access, job: StoredJob) -> Job:
        space = await lookup.space_of(self.db, access, job.user_id or "")
        left = await self.db.count(Message, space, where.status("pending") | where.for_job(job.id))
        # Read again, since the last commit may have come between the two reads.
        outcomes: Counter[str] = Counter((await jobs.get(self.db, access, job.id) or job).outcomes)
        failed = outcomes.pop("failed", 0)
        return job.model_copy(
            update={
                "status": "running" if left else "failed" if failed else "done",
                "processed": job.messages - left,
                "outcomes": dict.fromkeys(get_args(Outcome), 0) | outcomes,
                "error": f"{failed} messages failed. GET /messages?status=failed says why." if failed else None,
            }
        )

    async def _maintain(self, access: Access, request: Maintenance, kind: JobKind, chore: Chore) -> Job:
        access.to_administer()
        access.to_write()
        # No user has the empty id, so that space holds the tenant's own jobs.
        home = await lookup.space_of(self.db, access, request.user_id or "")
        job = Job(
            id=home.public(new_key()), kind=kind, status="running", dry_run=request.dry_run, created_at=clock.now()
        )
        await jobs.add(self.db, job, home, None)
        users = spaces.of_tenant(access.tenant, [request.user_id] if request.user_id else None)
        self.background.start(self._carry_out(job.id, home, users, chore))
        return await self._reply(access, job, wait=request.wait)

    async def _carry_out(self, job_id: str, home: Space, users: Query, chore: Chore) -> None:
        note = partial(jobs.update, self.db, job_id)
        steps: list[Step] = []
        outcomes: Counter[str] = Counter()
        ending = {"status": "failed", "error": "It was interrupted. It is safe to start again."}
        try:
            async with aclosing(Background()) as heartbeat:
                heartbeat.repeat(HEARTBEAT.total_seconds(), lambda: note(outcomes=outcomes, processed=outcomes.total()))
                async for space in spaces.each(self.db, users):
                    with suppress(SpaceErased):
                        taken = await chore(space)
                        outcomes.update(step["action"] for step in taken)
                        steps += taken[: MAX_STEPS - len(steps)]
            ending = {"status": "done"}
        finally:
            await note(**ending, changes=steps, outcomes=outcomes, processed=outcomes.total())
            self.waiting.wake(home.id)

    async def _reply(self, access: Access, job: Job, *, wait: bool) -> Job:
        async def finished() -> bool:
            return (await self.get(access, job.id)).status != "running"

        if wait:
            await self.waiting.until(split(job.id)[0], finished)
        return await self.get(access, job.id)
