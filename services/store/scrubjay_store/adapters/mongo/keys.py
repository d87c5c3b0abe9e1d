"""API keys, stored by their hashes."""

from collections.abc import AsyncIterator

from scrubjay.schemas.admin import Key
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query


async def save(db: Database, key: Key, digest: str) -> None:
    await db.keys.replace_one({"_id": key.id}, key.model_dump() | {"hash": digest}, upsert=True)


async def by_hash(db: Database, digest: str) -> Key | None:
    found = await db.keys.find_one({"hash": digest})
    return Key.model_validate(found) if found else None


async def each(db: Database) -> AsyncIterator[tuple[Key, str]]:
    async for found in db.keys.find():
        yield Key.model_validate(found), found["hash"]


async def page(db: Database, tenant: str | None, after: str, limit: int) -> tuple[list[Key], int]:
    """A page by id, and how many there are in all."""
    rows = await db.keys.find(_of(tenant) | {"_id": {"$gt": after}}, sort=["_id"], limit=limit).to_list()
    return [Key.model_validate(row) for row in rows], await db.keys.count_documents(_of(tenant))


async def delete(db: Database, tenant: str | None, key_id: str) -> bool:
    return bool((await db.keys.delete_one(_of(tenant) | {"_id": key_id}, session=db.session)).deleted_count)


def _of(tenant: str | None) -> Query:
    return {} if tenant is None else {"tenant": tenant}
