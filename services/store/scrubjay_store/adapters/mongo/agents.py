"""Agents' search defaults, under a digest of the tenant and the agent's id."""

from collections.abc import AsyncIterator

from scrubjay.schemas.recall import Tuning
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.space import short_hash


def key_of(tenant: str, agent_id: str | None) -> str:
    return short_hash((tenant, agent_id))


async def tuning(db: Database, agent: str) -> Tuning:
    found = await db.agents.find_one({"_id": agent})
    return Tuning.model_validate(found["tuning"] if found else {})


async def tune(db: Database, agent: str, given: Tuning) -> None:
    """Sets only the fields that were given."""
    if fields := {f"tuning.{name}": value for name, value in given.model_dump(exclude_unset=True).items()}:
        await db.agents.update_one({"_id": agent}, {"$set": fields}, upsert=True)


async def each(db: Database) -> AsyncIterator[tuple[str, Tuning]]:
    async for found in db.agents.find():
        yield found["_id"], Tuning.model_validate(found["tuning"])
