"""Counts, the list of users, and the journal."""

from collections import Counter
from dataclasses import dataclass
from typing import get_args

from scrubjay.schemas import memories
from scrubjay.schemas.admin import MemoryCounts, MessageCounts, Stats, StatsRequest, User
from scrubjay.schemas.common import MemoryStatus, MessageStatus, Page, Paging, UserList
from scrubjay_store import clock, lookup, paging
from scrubjay_store.access import Access
from scrubjay_store.database import COLLECTIONS, Database
from scrubjay_store.documents import Document, expired, seen_by
from scrubjay_store.records import Entry, Memory, Message, Record


@dataclass
class Overview:
    db: Database

    async def stats(self, access: Access, request: StatsRequest) -> Stats:
        query = {"tenant": access.tenant} | seen_by(access.viewer(request))
        if (user_id := request.user_id or access.key.user_id) is not None:
            query |= (await lookup.space_of(self.db, access, user_id)).selector
        # `pending` comes first, so that no message slips between two counts.
        parts: dict[str, tuple[type[Record], Document]] = {
            **{status: (Message, query | {"status": status}) for status in get_args(MessageStatus)},
            **{status: (Memory, query | {"status": status}) for status in get_args(MemoryStatus)},
            "expired": (Memory, query | expired(clock.now())),
        }
        counts = await self._count_each(parts)
        counts.update(active=-counts["expired"], archived=counts["expired"])
        return Stats(
            messages=MessageCounts(**{status: counts[status] for status in get_args(MessageStatus)}),
            memories=MemoryCounts(**{status: counts[status] for status in get_args(MemoryStatus)}),
        )

    async def _count_each(self, parts: dict[str, tuple[type[Record], Document]]) -> Counter[str]:
        """In one round trip. Counting each part is ten times as fast as grouping them all."""
        counts: list[Document] = [
            {"coll": COLLECTIONS[kind], "pipeline": [{"$match": query}, {"$count": name}]}
            for name, (kind, query) in parts.items()
        ]
        first, *others = counts
        pipeline = [*first["pipeline"], *({"$unionWith": other} for other in others)]
        found = await self.db.db[first["coll"]].aggregate(pipeline)
        return Counter({name: count async for row in found for name, count in row.items()})

    async def users(self, access: Access, request: Paging) -> Page[User]:
        query: Document = {"tenant": access.tenant}
        if access.key.user_id is not None:
            query["user_id"] = {"$in": [access.key.user_id, *access.key.also]}
        total = await self.db.spaces.count_documents(query)
        if request.cursor:
            query = {"$and": [query, {"user_id": {"$gt": paging.read_cursor(request.cursor, tuple[str])[0]}}]}
        rows = await self.db.spaces.find(query, sort=["user_id"], limit=request.limit + 1).to_list()
        return paging.cut(rows, total, request, lambda row: (row["user_id"],), User.model_validate)

    async def changes(self, access: Access, request: UserList) -> Page[memories.Change]:
        """What happened to memories, oldest first."""
        space = await lookup.space_of(self.db, access, request.user_id)
        shown = {"events.kind": "memory"} | seen_by(access.viewer(request), "events.audience")

        def events(since: int) -> list[Document]:
            entries = space.selector | {"revision": {"$gte": since}}
            unwound = {"$unwind": {"path": "$events", "includeArrayIndex": "place"}}
            return [{"$match": entries}, {"$sort": {"revision": 1}}, unwound, {"$match": shown}]

        revision, place = (
            paging.read_cursor(request.cursor, tuple[paging.Count, paging.Count]) if request.cursor else (0, 0)
        )
        later = {"$match": paging.after({"revision": revision, "place": place})}
        rows = await (
            await self.db[Entry].aggregate([*events(revision), later, {"$limit": request.limit + 1}])
        ).to_list()
        counted = await (await self.db[Entry].aggregate([*events(0), {"$count": "total"}])).to_list()
        return paging.cut(
            rows,
            sum(group["total"] for group in counted),
            request,
            lambda row: (int(row["revision"]), int(row["place"])),
            lambda row: memories.Change(
                at=row["at"], id=space.public(row["events"]["key"]), action=row["events"]["action"]
            ),
        )
