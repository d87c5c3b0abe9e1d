"""Policies. A user's is part of their space, which also notes whether the tenant has one.

So a write for a user without any policy reads nothing more, and a new policy holds on every gateway at once.
"""

from collections.abc import AsyncIterator, Iterable, Sequence

import msgspec
from pymongo import WriteConcern

from scrubjay_store.adapters.mongo import erasure_log, spaces, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import plain
from scrubjay_store.domain.erasures import policy_entry, subject_of
from scrubjay_store.domain.policy import Policy
from scrubjay_store.domain.space import Space


async def of_tenant(db: Database, tenant: str) -> Policy:
    return await _stored(db, tenant) or Policy()


async def in_force(db: Database, space: Space) -> Policy:
    """The tenant's and the user's together."""
    return (await in_force_for_each(db, [space]))[0]


async def in_force_for_each(db: Database, of_one_tenant: Sequence[Space]) -> list[Policy]:
    if all(space.tenant_has_policy is False for space in of_one_tenant):
        return [space.policy for space in of_one_tenant]
    found = await _stored(db, of_one_tenant[0].tenant)
    if unknown := [space.id for space in of_one_tenant if space.tenant_has_policy is None]:
        # `set_for_tenant` may have marked them since, and must win. If this write is lost, it is made again.
        await db.spaces.with_options(write_concern=WriteConcern(w=1)).update_many(
            where.one_of("_id", unknown) | where.one_of("space", unknown) | {"tenant_has_policy": None},
            {"$set": {"tenant_has_policy": found is not None}},
        )
    return [(found or Policy()) | space.policy for space in of_one_tenant]


async def set_for_tenant(db: Database, tenant: str, policy: Policy, fields: Iterable[str]) -> None:
    """The spaces are marked first, so a policy that can be read is in force."""
    await db.policies.update_one({"_id": tenant}, {"$setOnInsert": {"policy": {}}}, upsert=True)
    unmarked = {"tenant": tenant, "tenant_has_policy": {"$ne": True}}
    await db.spaces.update_many(unmarked, {"$set": {"tenant_has_policy": True}})
    await db.policies.update_one(
        {"_id": tenant}, {"$set": {f"policy.{name}": plain(getattr(policy, name)) for name in fields}}
    )


async def set_for_user(db: Database, space: Space, policy: Policy) -> None:
    """Within a transaction that holds the space."""
    await spaces.set_fields(db, space, policy=policy)
    await erasure_log.add(db, [policy_entry(policy, subject_of(space), space.secret)])


async def each(db: Database) -> AsyncIterator[tuple[str, Policy]]:
    async for found in db.policies.find():
        yield found["_id"], msgspec.convert(found["policy"], Policy)


async def _stored(db: Database, tenant: str) -> Policy | None:
    found = await db.policies.find_one({"_id": tenant})
    return msgspec.convert(found["policy"], Policy) if found else None
