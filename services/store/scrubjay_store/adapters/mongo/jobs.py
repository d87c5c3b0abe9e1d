"""Jobs and their progress. A job's id begins with that of the space that holds it."""

from collections.abc import Mapping
from datetime import datetime

from scrubjay.schemas.admin import Job
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.space import Space, space_id, split


class StoredJob(Job):
    user_id: str
    agent_id: str | None
    alive_at: datetime


async def add(db: Database, job: Job, space: Space, agent_id: str | None) -> None:
    stored = StoredJob(**dict(job), user_id=space.user_id, agent_id=agent_id, alive_at=job.created_at)
    await db.jobs.insert_one(stored.model_dump() | space.selector | {"_id": job.id, "tenant": space.tenant})


async def get(db: Database, tenant: str, job_id: str) -> StoredJob | None:
    found = await db.jobs.find_one(_the(job_id) | {"tenant": tenant})
    return StoredJob.model_validate(found) if found else None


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
