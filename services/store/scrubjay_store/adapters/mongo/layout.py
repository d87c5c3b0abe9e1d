"""The collections, their indexes and shards, and the checks that guard a start."""

from contextlib import suppress

import structlog
import tenacity
from pymongo import IndexModel, ReturnDocument
from pymongo.errors import OperationFailure

from scrubjay.faults import Misconfigured
from scrubjay_store.adapters.mongo import echoes, erasure_log
from scrubjay_store.adapters.mongo.database import Database, is_outage, refusal
from scrubjay_store.adapters.mongo.labelled import FROM_MEM0, IS_SET, MEMORY_LABELS
from scrubjay_store.adapters.mongo.lanes import SENT_AGAIN
from scrubjay_store.adapters.mongo.spaces import BY_GC_DUE
from scrubjay_store.adapters.mongo.where import COUNTED, WAS_READ
from scrubjay_store.domain.records import FORMAT_VERSION

JOB_LIFE_SECONDS = 7 * 86_400


def _within_space(*fields: str) -> IndexModel:
    return IndexModel(["space", "epoch", *fields])


def _counting(*fields: str) -> IndexModel:
    """Covers `/stats`, for a user and for a tenant."""
    return IndexModel(["tenant", "space", "epoch", "status", "origin.audience.scope", "origin.audience.owner", *fields])


PER_SPACE = {
    "spaces": [
        IndexModel(["tenant", "user_id"]),
        IndexModel(["awaits_erasures", "_id"], partialFilterExpression=erasure_log.AWAITS_ERASURES),
        IndexModel(BY_GC_DUE, partialFilterExpression={"gc_due": {"$exists": True}}),
    ],
    "conversations": [
        _within_space("last_at"),
        _within_space("id"),
        IndexModel(["tenant", "id"], partialFilterExpression=FROM_MEM0),
    ],
    "messages": [
        _within_space("conversation", "number"),
        _within_space("said_at", "received_at", "number", "key"),
        _counting(),
        IndexModel(["status", "read_with", "space"], partialFilterExpression=WAS_READ),
        IndexModel(["lane", "queued_at"], partialFilterExpression={"status": "pending"}),
        IndexModel(["tenant", "lane"], partialFilterExpression={"status": "pending"}),
        IndexModel(["lane", "first_queued_at"], partialFilterExpression=SENT_AGAIN),
        IndexModel("status", partialFilterExpression={"status": "failed"}),
    ],
    "tombstones": [_within_space("conversation", "number")],
    "receipts": [_within_space(), IndexModel("expires_at", expireAfterSeconds=0)],
    "statements": [
        _within_space("slot", "counted_in"),
        _within_space("message"),
        IndexModel(["space", "epoch", "counted_in"], partialFilterExpression=COUNTED),
    ],
    "verdicts": [_within_space("slots"), _within_space("statement")],
    "memories": [
        _within_space("slot"),
        _counting("content.expires_at"),
        *(IndexModel([field, "tenant"], partialFilterExpression={field: IS_SET}) for field in MEMORY_LABELS.values()),
    ],
    "ties": [_within_space()],
    "journal": [_within_space("revision")],
    "indexes": [_within_space("index", "start")],
    "jobs": [
        _within_space(),
        IndexModel(["tenant", "created_at", "_id"]),
        IndexModel("created_at", expireAfterSeconds=JOB_LIFE_SECONDS),
    ],
}
SHARED = {
    "keys": [IndexModel("hash", unique=True), IndexModel("tenant")],
    "erasures": [IndexModel(["subject", "at"]), IndexModel("at")],
    "echoes": [_within_space("erased_at"), IndexModel("erased_at", expireAfterSeconds=echoes.LIFE_SECONDS)],
    "purges": [IndexModel("due")],
    "leases": [IndexModel("until", expireAfterSeconds=0), IndexModel("seconds", sparse=True)],
}


async def prepare(db: Database, model: str, *, rebuild: bool) -> None:
    """Waits for MongoDB, unless it refuses our user."""
    try:
        await _prepare(db, model, rebuild=rebuild)
    except OperationFailure as error:
        raise refusal(error) or error from None


waiting_for_mongodb = tenacity.retry(
    retry=tenacity.retry_if_exception(is_outage),
    wait=tenacity.wait_fixed(1),
    before_sleep=lambda _: structlog.get_logger().warning("waiting for MongoDB"),
)


@waiting_for_mongodb
async def _prepare(db: Database, model: str, *, rebuild: bool) -> None:
    hello = await db.client.admin.command("hello")
    sharded = hello.get("msg") == "isdbgrid"
    if not sharded and "setName" not in hello:
        raise Misconfigured(
            "SCRUBJAY_MONGO_URL names a standalone server. Transactions need a replica set or a mongos."
        )
    await _check_format(db, model, rebuild=rebuild)
    for name, indexes in (PER_SPACE | SHARED).items():
        await db.db[name].create_indexes(indexes)
    if sharded:
        db.use_shards()
        for name in PER_SPACE:
            await db.db[name].create_index([("space", "hashed")])
            await db.client.admin.command("shardCollection", f"{db.db.name}.{name}", key={"space": "hashed"})


async def upgrading_from(db: Database) -> int | None:
    """The format that some records may still have."""
    found = await db.meta.find_one({"_id": "format"})
    return found.get("upgrading_from") if found else None


async def note_upgraded(db: Database) -> None:
    for name, indexes in PER_SPACE.items():
        wanted = {"_id_", "space_hashed", *(index.document["name"] for index in indexes)}
        for unused in (await db.db[name].index_information()).keys() - wanted:
            # Another service may have dropped it first.
            with suppress(OperationFailure):
                await db.db[name].drop_index(unused)
    await db.meta.update_one({"_id": "format"}, {"$unset": {"upgrading_from": 1}})


async def is_rebuilding(db: Database, model: str) -> bool:
    return await db.meta.find_one({"_id": "format", "model": model, "rebuilding": True}) is not None


async def note_rebuilt(db: Database, model: str) -> None:
    await db.meta.update_one({"_id": "format", "model": model}, {"$unset": {"rebuilding": 1}})


async def _check_format(db: Database, model: str, *, rebuild: bool) -> None:
    first = {"$setOnInsert": {"version": FORMAT_VERSION, "model": model}}
    found = await db.meta.find_one_and_update(
        {"_id": "format"}, first, upsert=True, return_document=ReturnDocument.AFTER
    )
    assert found is not None
    if found["version"] > FORMAT_VERSION:
        raise Misconfigured(
            f"The database has format {found['version']}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade Scrubjay."
        )
    if found["model"] != model and not rebuild:
        raise Misconfigured(
            f"The stored vectors are from {found['model']}, not {model}. Set SCRUBJAY_EMBEDDING_MODEL back, "
            "or embed everything again with `scrubjay up --rebuild` (SCRUBJAY_REBUILD=true)."
        )
    if found["version"] < FORMAT_VERSION:
        # From here on, the earlier release refuses to start.
        upgrade = {"$set": {"version": FORMAT_VERSION}, "$min": {"upgrading_from": found["version"]}}
        await db.meta.update_one({"_id": "format", "version": found["version"]}, upgrade)
    if found["model"] != model:
        await db.meta.update_one({"_id": "format"}, {"$set": {"model": model, "rebuilding": True}})
