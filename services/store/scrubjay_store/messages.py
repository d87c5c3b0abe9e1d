"""Reading, editing and retrying messages."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

from msgspec.structs import replace

from scrubjay.schemas import messages as api
from scrubjay.schemas.common import Page, UserList
from scrubjay.schemas.memories import Write
from scrubjay_store import lookup, paging
from scrubjay_store.access import Access
from scrubjay_store.change import Change, commit
from scrubjay_store.consolidation.ledger import Ledger
from scrubjay_store.database import Database
from scrubjay_store.documents import Document, seen_by
from scrubjay_store.intake.outbox import Outbox
from scrubjay_store.intake.requeue import redo_answer, requeue, reword
from scrubjay_store.intake.service import Intake
from scrubjay_store.records import Conversation, Message, Tombstone
from scrubjay_store.replies import message_view
from scrubjay_store.space import Space
from scrubjay_store.viewer import Viewer

_SAID_ORDER = ("said_at", "received_at", "number", "key")


@dataclass
class Messages:
    db: Database
    outbox: Outbox
    intake: Intake

    async def page(self, access: Access, request: api.MessageList) -> Page[api.Message]:
        """Oldest first."""
        space = await lookup.space_of(self.db, access, request.user_id)
        query = await self._matching(space, access.viewer(request), request.conversation_id)
        query |= {"status": request.status} if request.status else {}
        total = await self.db[Message].count_documents({"tenant": space.tenant} | space.selector | query)
        if request.cursor:
            last = paging.read_cursor(request.cursor, tuple[datetime, datetime, paging.Count, str])
            query = {"$and": [query, paging.after(dict(zip(_SAID_ORDER, last, strict=True)))]}
        rows = await self.db.find(Message, space, query, sort=list(_SAID_ORDER), limit=request.limit + 1)
        return paging.cut(rows, total, request, attrgetter("said_order"), lambda message: message_view(space, message))

    async def get(self, access: Access, message_id: str, ref: api.MessageRef) -> api.Message:
        space = await lookup.space_of(self.db, access, ref.user_id)
        return message_view(space, await lookup.message(self.db, space, message_id, ref, access.viewer(ref)))

    async def turn_before(self, access: Access, request: Write, role: str) -> str:
        """What the other side said last where this request will go, or nothing."""
        space = await lookup.space_of(self.db, access, request.user_id)
        viewer = Viewer(access.agent(request.agent_id), request.run_id)
        query = await self._matching(space, viewer, request.conversation_id)
        latest = await self.db.find(Message, space, query, sort=[(field, -1) for field in _SAID_ORDER], limit=2)
        return next((message.text for message in latest if message.role != role), "")

    async def edit(
        self, access: Access, message_id: str, ref: api.MessageRef, screened: Callable[[str], str]
    ) -> api.Message:
        """`screened` gives the new text, from the turn before. Waits until what depended on the old is redone."""
        access.to_write(ref.user_id)
        space = await lookup.space_of(self.db, access, ref.user_id)
        message = await lookup.message(self.db, space, message_id, ref, access.viewer(ref))
        before = {"conversation": message.conversation, "number": message.number - 1}
        text = screened("".join(previous.text for previous in await self.db.find(Message, space, before)))

        async def decide(change: Change) -> list[Message]:
            message = await lookup.message(change.db, space, message_id, ref, access.viewer(ref))
            # Until the new text is read, the old statements point at none of it.
            ledger = Ledger(change)
            await ledger.open((), {"message": message.key})
            for statement in ledger.said_in({message.key}):
                ledger.put(replace(statement, span=(0, 0)))
            await ledger.close()
            edited = reword(change, message, text, "index" if message.unread else "redo")
            return [edited, *await redo_answer(change, message)]

        pending = await commit(self.db, space, decide)
        self.outbox.send(space, pending)
        done = await self.intake.done(space, [message.key for message in pending]) or []
        return message_view(space, next(found for found in (*done, *pending) if found.key == message.key))

    async def retry(self, access: Access, request: api.Retry) -> api.Retried:
        access.to_write(request.user_id)
        space = await lookup.space_of(self.db, access, request.user_id)
        query = await self._matching(space, access.viewer(request), request.conversation_id)
        return api.Retried(retried=await requeue(self.db, self.outbox, space, query | {"status": "failed"}))

    async def conversations(self, access: Access, request: UserList) -> Page[api.Conversation]:
        """The latest first."""
        space = await lookup.space_of(self.db, access, request.user_id)
        counting: list[Document] = [
            {"$match": space.selector},
            {"$group": {"_id": "$conversation", "count": {"$sum": 1}}},
        ]
        deleted = Counter(
            {group["_id"]: group["count"] async for group in await self.db[Tombstone].aggregate(counting)}
        )
        by_id: dict[str, list[Conversation]] = defaultdict(list)
        for part in await self.db.find(Conversation, space, seen_by(access.viewer(request), "audience")):
            if part.length > deleted[part.key]:
                by_id[part.id].append(part)
        rows = [
            api.Conversation(
                id=id,
                source=parts[0].source,
                messages=sum(part.length - deleted[part.key] for part in parts),
                first_at=min(part.first_at for part in parts),
                last_at=max(part.last_at for part in parts),
            )
            for id, parts in by_id.items()
        ]
        return paging.page(rows, request, lambda row: (-row.last_at.timestamp(), row.id), lambda row: row)

    async def _matching(self, space: Space, viewer: Viewer, conversation_id: str | None) -> Document:
        if conversation_id is None:
            return seen_by(viewer)
        return {"conversation": {"$in": await lookup.conversations(self.db, space, conversation_id, viewer)}}
