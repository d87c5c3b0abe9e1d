"""A user's index as bytes, in parts that fit a document. It is derived, and holds their words.

A writer first claims `next_index` on the user's own document, and writes each part in a transaction that touches that
claim. A change that takes words away voids the claim and deletes every part, in its own transaction. So a part is
either deleted by that change, or refused after it.
"""

from functools import partial

import msgspec
from msgspec.structs import replace
from pymongo import ReturnDocument

from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import Document, plain
from scrubjay_store.domain.space import Space, StoredIndex, new_key

PART_BYTES = 4 * 2**20


def _user(space: Space) -> Document:
    return space.selector | {"_id": space.id}


async def read(db: Database, space: Space, index: StoredIndex) -> bytes | None:
    """None if it was discarded or replaced meanwhile."""
    parts = await db.indexes.find(space.selector | {"index": index.id}, sort=["start"]).to_list()
    data = b"".join(part["data"] for part in parts)
    return data if len(data) == index.nbytes else None


async def claim(db: Database, space: Space, *, if_unchanged: bool = False) -> Space | None:
    """The user as they are now. What is read of them from here on may be stored, for as long as the claim holds."""
    query = _user(space) | ({"revision": space.revision} if if_unchanged else {})
    claimed = {"$set": {"next_index": new_key()}}
    found = await db.spaces.find_one_and_update(query, claimed, return_document=ReturnDocument.AFTER)
    return msgspec.convert(found, Space) if found else None


async def write(db: Database, claimed: Space, index: StoredIndex, data: bytes) -> None:
    """The earlier index serves until this one is whole."""
    index = replace(index, id=claimed.next_index, nbytes=len(data))

    async def write_part(start: int, within: Database) -> bool:
        end = start + PART_BYTES
        # MongoDB sees a conflict only with a write that changes something.
        fields = {"next_index_part": new_key()} if end < len(data) else {"index": plain(index), "next_index": ""}
        held = _user(claimed) | {"next_index": index.id}
        if not (await db.spaces.update_one(held, {"$set": fields}, session=within.session)).matched_count:
            return False
        part = {"_id": f"{index.id}-{start}", "index": index.id, "start": start, "data": data[start:end]}
        await db.indexes.insert_one(claimed.selector | part, session=within.session)
        if end >= len(data):
            await db.indexes.delete_many(claimed.selector | {"index": {"$ne": index.id}}, session=within.session)
        return True

    for start in range(0, len(data), PART_BYTES):
        if not await db.transact(claimed.id, partial(write_part, start)):
            return


async def discard(db: Database, space: Space) -> None:
    """Within a change's transaction."""
    await db.spaces.update_one(_user(space), {"$set": {"index": None, "next_index": ""}}, session=db.session)
    await db.indexes.delete_many(space.selector, session=db.session)
