"""Starts training and maintenance, and reports on them."""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Literal, get_args

from scrubjay.faults import NotFound
from scrubjay.schemas.admin import Distill, Job, JobKind, Maintenance, Train
from scrubjay.schemas.common import Outcome
from scrubjay_store import clock, lookup
from scrubjay_store.access import Access
from scrubjay_store.background import Background
from scrubjay_store.change import SpaceErased
from scrubjay_store.database import Database
from scrubjay_store.documents import Document, seen_by
from scrubjay_store.embedding import Embedder
from scrubjay_store.intake.outbox import Outbox
from scrubjay_store.intake.requeue import requeue
from scrubjay_store.intake.waiting import Waiting
from scrubjay_store.maintenance.distill import distill
from scrubjay_store.maintenance.gc import Collector
from scrubjay_store.maintenance.rebuild import rebuild
from scrubjay_store.maintenance.steps import Step
from scrubjay_store.records import Conversation, Message
from scrubjay_store.space import Space, new_key, split
from scrubjay_store.viewer import Viewer

Chore = Callable[[Space], Awaitable[list[Step]]]

MAX_STEPS = 10_000
HEARTBEAT, ABANDONED = timedelta(seconds=10), timedelta(minutes=2)


@dataclass
class Jobs:
    db: Database
    embedder: Embedder
    collector: Collector
    outbox: Outbox
    waiting: Waiting
    background: Background

    async def train(self, access: Access, request: Train) -> Job:
        access.to_write(request.user_id)
        space, viewer = await lookup.space_of(self.db, access, request.user_id), access.viewer(request)
        job = Job(id=space.public(new_key()), kind="train", status="running", created_at=clock.now())
        chats = await self._latest_chats(space, viewer, request.conversations)
        await self._add(job, space, viewer.agent_id)
        turns = {"conversation": {"$in": [chat.key for chat in chats]}, "role": "user"}
        messages = await requeue(self.db, self.outbox, space, turns, job.id)
        counts = {"conversations": len({chat.id for chat in chats}), "messages": messages}
        await self.db.jobs.update_one({"space": space.id, "_id": job.id}, {"$set": counts})
        return await self._reply(access, job, wait=request.wait)

    async def gc(self, access: Access, request: Maintenance) -> Job:
        return await self._maintain(access, request, "gc", partial(self.collector.collect, dry_run=request.dry_run))

    async def distill(self, access: Access, request: Distill) -> Job:
        chore = partial(distill, self.db, self.outbox, run_id=request.run_id, dry_run=request.dry_run)
        return await self._maintain(access, request, "distill", chore)

    async def rebuild(self, access: Access, request: Maintenance) -> Job:
        chore = partial(rebuild, self.db, self.embedder, dry_run=request.dry_run)
        return await self._maintain(access, request, "rebuild", chore)

    async def get(self, access: Access, job_id: str) -> Job:
        found = await self.db.jobs.find_one({"space": split(job_id)[0], "_id": job_id, "tenant": access.tenant})
        if found is None or not _may_see(access, found):
            raise NotFound("No job has this id. Jobs are kept for a week.")
        job = Job.model_validate(found)
        if job.kind == "train":
            return await self._progress(job, found)
        if job.status == "running" and found["alive_at"] < clock.now() - ABANDONED:
            return job.model_copy(
                update={"status": "failed", "error": "Its gateway stopped. It is safe to start again."}
            )
        return job

    async def _latest_chats(self, space: Space, viewer: Viewer, count: int | Literal["all"]) -> list[Conversation]:
        """One id may name several, for different audiences. A conversation that was erased doesn't count."""
        query = {"verbatim": False} | seen_by(viewer, "audience")
        chats: list[Conversation] = []
        ids: set[str] = set()
        for chat in await self.db.find(Conversation, space, query, sort=[("last_at", -1)]):
            wanted = chat.id in ids or count == "all" or len(ids) < count
            if wanted and await self.db[Message].find_one(space.selector | {"conversation": chat.key}, {"_id": 1}):
                ids.add(chat.id)
                chats.append(chat)
        return chats

    async def _progress(self, job: Job, found: Document) -> Job:
        same = {"space": found["space"], "_id": job.id}
        pending = {"tenant": found["tenant"], "space": found["space"], "epoch": found["epoch"], "status": "pending"}
        left = await self.db[Message].count_documents(pending | {"jobs": job.id})
        # Read again, since the last commit may have come between the two reads.
        outcomes: Counter[str] = Counter((await self.db.jobs.find_one(same) or found)["outcomes"])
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
        await self._add(job, home, None)
        users = {"tenant": access.tenant} | ({"space": home.id} if request.user_id else {})
        self.background.start(self._carry_out(job.id, home, users, chore))
        return await self._reply(access, job, wait=request.wait)

    async def _carry_out(self, job_id: str, home: Space, users: Document, chore: Chore) -> None:
        async def note(fields: Document) -> None:
            await self.db.jobs.update_one(
                {"space": home.id, "_id": job_id}, {"$set": fields | {"alive_at": clock.now()}}
            )

        steps: list[Step] = []
        outcomes: Counter[str] = Counter()
        ending: Document = {"status": "failed", "error": "It was interrupted. It is safe to start again."}
        try:
            async with aclosing(Background()) as heartbeat:
                heartbeat.repeat(
                    HEARTBEAT.total_seconds(), lambda: note({"outcomes": outcomes, "processed": outcomes.total()})
                )
                async for space in self.db.each_space(users):
                    with suppress(SpaceErased):
                        taken = await chore(space)
                        outcomes.update(step["action"] for step in taken)
                        steps += taken[: MAX_STEPS - len(steps)]
            ending = {"status": "done"}
        finally:
            await note(ending | {"changes": steps, "outcomes": outcomes, "processed": outcomes.total()})
            self.waiting.wake(home.id)

    async def _add(self, job: Job, space: Space, agent_id: str | None) -> None:
        owner = {"tenant": space.tenant, "user_id": space.user_id, "agent_id": agent_id}
        fields = job.model_dump() | space.selector | owner | {"_id": job.id, "alive_at": job.created_at}
        await self.db.jobs.insert_one(fields)

    async def _reply(self, access: Access, job: Job, *, wait: bool) -> Job:
        async def finished() -> bool:
            return (await self.get(access, job.id)).status != "running"

        if wait:
            await self.waiting.until(split(job.id)[0], finished)
        return await self.get(access, job.id)


def _may_see(access: Access, job: Document) -> bool:
    key = access.key
    if job["kind"] != "train":
        return key.user_id is None and key.agent_id is None
    return access.reaches(job["user_id"]) and key.agent_id in (None, job["agent_id"])
