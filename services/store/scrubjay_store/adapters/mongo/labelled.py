"""Finds the users of a tenant who have something under an agent's, a run's or an app's id."""

from scrubjay.mem0_labels import CONVERSATION_PREFIX, conversation_pattern
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.records import Conversation, Memory, Record

# An index's filter can't be a regular expression, so the prefix is given as a range.
FROM_MEM0: Query = {"id": {"$gte": CONVERSATION_PREFIX, "$lt": f"{CONVERSATION_PREFIX}~"}}
MEMORY_LABELS = {"agent_id": "origin.agent_id", "run_id": "origin.run_id"}
IS_SET = {"$type": "string"}


async def users_with(db: Database, tenant: str, name: str, value: str) -> list[str]:
    """mem0's routes put the ids in a conversation's id. Scrubjay's own put them on the memory."""
    pattern = {"$regex": conversation_pattern(name, value)}
    queries: dict[type[Record], Query] = {Conversation: {"id": FROM_MEM0["id"] | pattern}}
    if field := MEMORY_LABELS.get(name):
        queries[Memory] = {field: IS_SET | {"$eq": value}}
    ids = [id for kind, query in queries.items() for id in await db[kind].distinct("space", {"tenant": tenant} | query)]
    return sorted([space["user_id"] async for space in db.spaces.find({"_id": {"$in": ids}}, ["user_id"])])
