"""Jobs and their progress. A job's id begins with that of the space that holds it."""

from collections.abc import Mapping
from datetime import datetime

from pydantic import field_validator

from scrubjay.schemas.admin import Job
from scrubjay_store.adapters.mongo import lanes, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.space import Space, space_id, split


class StoredJob(Job):
    agent_id: str | None
    alive_at: datetime

    @field_validator("user_id")
    @classmethod
    def _none_for_every_user(cls, user_id: str) -> str | None:
        return user_id or None


async def add(db: Database, job: Job, space: Space, agent_id: str | None) -> None:
    owner = {"tenant": space.tenant, "user_id": space.user_id, "agent_id": agent_id} | space.selector
    await db.jobs.insert_one(job.model_dump() | owner | {"_id": job.id, "alive_at": job.created_at})


def seen_by(access: Access, user_id: str | None = None) -> Query:
    """A bound key sees only training, and only that of its users or its agent."""
    query: Query = {"tenant": access.tenant}
    if users := [user_id] if user_id else access.users:
        query |= where.one_of("user_id", users)
    if access.key.agent_id:
        query["agent_id"] = access.key.agent_id
    return query | ({"kind": "train"} if access.key.user_id or access.key.agent_id else {})


async def under_way(db: Database, tenant: str, alive_since: datetime) -> Query:
    """Training is done by the workers, so it runs for as long as one of its messages is pending."""
    maintenance = {"kind": {"$ne": "train"}, "status": "running", "alive_at": {"$gte": alive_since}}
    return where.any_of(maintenance, where.one_of("_id", await lanes.awaited_by_jobs(db, tenant)))


async def get(db: Database, access: Access, job_id: str) -> StoredJob | None:
    found = await db.jobs.find_one(_the(job_id) | seen_by(access))
    return StoredJob.model_validate(found) if found else None


async def latest(
    db: Database, query: Query, before: tuple[datetime, str] | None, limit: int
) -> tuple[list[StoredJob], int]:
    """A page without their `changes`, and how many there are in all."""
    page = query
    if before:
        at, job_id = before
        page = where.all_of(
            query, where.any_of({"created_at": {"$lt": at}}, {"created_at": at, "_id": {"$lt": job_id}})
        )
    found = db.jobs.find(page, {"changes": 0}, sort=[("created_at", -1), ("_id", -1)], limit=limit)
    return [StoredJob.model_validate(job) async for job in found], await db.jobs.count_documents(query)


async def update(db: Database, job_id: str, **fields: object) -> None:
    """Also shows that the job is alive."""
    await db.jobs.update_one(_the(job_id), {"$set": fields | {"alive_at": clock.now()}})


async def count_outcomes(db: Database, job_id: str, outcomes: Mapping[str, int]) -> None:
    if increments := {f"outcomes.{outcome}": count for outcome, count in outcomes.items()}:
        await db.jobs.update_one(_the(job_id), {"$inc": increments}, session=db.session)


async def forget_user(db: Database, tenant: str, user_id: str) -> None:
    """Takes the user out of what the tenant's own jobs have listed."""
    await db.jobs.update_many({"space": space_id(tenant, "")}, {"$pull": {"changes": {"user_id": user_id}}})


def _the(job_id: str) -> Query:
    return {"space": split(job_id)[0], "_id": job_id}
