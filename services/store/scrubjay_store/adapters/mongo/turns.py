"""Reads as little of stored turns as it takes to recognise them."""

from scrubjay.candidates import REDACTED
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import Document
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.records import Message, Record, Tombstone
from scrubjay_store.domain.space import Space

_SHARED: Document = dict.fromkeys(("key", "conversation", "number", "role", "digests", "redactions", "masks"), 1) | {
    "_id": 0
}
_REDACTIONS_UNRECORDED = {
    "$and": [{"$eq": [{"$ifNull": ["$redactions", []]}, []]}, {"$gte": [{"$indexOfBytes": ["$text", REDACTED]}, 0]}]
}
_FIELDS: dict[type[Record], Document] = {
    Message: _SHARED
    | {"message_id": "$origin.message_id", "redacted_text": {"$cond": [_REDACTIONS_UNRECORDED, "$text", ""]}},
    Tombstone: _SHARED | {"message_id": 1},
}


async def outlines(db: Database, space: Space, query: Query) -> list[Document]:
    """Of the messages and tombstones that a query finds."""
    return [
        found
        for kind, fields in _FIELDS.items()
        for found in await db.cursor(kind, space, query, projection=fields).to_list()
    ]
