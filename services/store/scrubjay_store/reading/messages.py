"""Lists of messages and conversations, and one message."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

from scrubjay.schemas import messages as api
from scrubjay.schemas.common import Page, UserList
from scrubjay.schemas.memories import Result, Write
from scrubjay_store.adapters.mongo import failures, reports, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.records import Conversation, Message, Tombstone
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cache import UserCache
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.reading import lookup, paging
from scrubjay_store.reading.replies import memory_view, message_view

_SAID_ORDER = ("said_at", "received_at", "number", "key")


@dataclass
class Messages:
    db: Database
    cache: UserCache

    async def page(self, access: Access, request: api.MessageList) -> Page[api.Message]:
        """Oldest first."""
        if request.user_id is None:
            return await self._failed_across_users(access, request)
        space, viewer = await lookup.space_of(self.db, access, request.user_id), access.viewer(request)
        if request.conversation_id and request.message_id:
            keys = await lookup.message_keys(self.db, space, request.conversation_id, request.message_id, viewer)
            query = where.keyed(space, keys)
        else:
            query = await lookup.messages_in(self.db, space, request.conversation_id, viewer)
        query |= where.in_project(request.project)
        query |= where.status(request.status) if request.status else {}
        total = await self.db.count(Message, space, query)
        query |= _after(request.cursor)
        rows = await self.db.find(Message, space, query, sort=list(_SAID_ORDER), limit=request.limit + 1)
        cached = await self.cache.of(access, request.user_id) if request.results else None

        def view(message: Message) -> api.Message:
            shown = message_view(space, message)
            shown.results = _results(cached, message, viewer) if cached else None
            return shown

        return paging.cut(rows, total, request, attrgetter("said_order"), view)

    async def _failed_across_users(self, access: Access, request: api.MessageList) -> Page[api.Message]:
        seen = where.seen_by(access.viewer(request)) | where.in_project(request.project)
        counts = await failures.by_user(self.db, access.tenant, access.users, seen)
        users, total = [space for space, _ in counts], sum(count for _, count in counts)
        rows = await failures.find(self.db, users, seen | _after(request.cursor), list(_SAID_ORDER), request.limit + 1)
        return paging.cut(rows, total, request, lambda row: row[1].said_order, lambda row: message_view(*row))

    async def get(self, access: Access, message_id: str, ref: api.MessageRef) -> api.Message:
        space = await lookup.space_of(self.db, access, ref.user_id)
        return message_view(space, await lookup.message(self.db, space, message_id, ref, access.viewer(ref)))

    async def turn_before(self, access: Access, request: Write, role: str) -> str:
        """What the other side said last where this request will go, or nothing."""
        space = await lookup.space_of(self.db, access, request.user_id)
        viewer = Viewer(access.agent(request.agent_id), request.run_id)
        query = await lookup.messages_in(self.db, space, request.conversation_id, viewer)
        latest = await self.db.find(Message, space, query, sort=[(field, -1) for field in _SAID_ORDER], limit=2)
        return next((message.text for message in latest if message.role != role), "")

    async def conversations(self, access: Access, request: UserList) -> Page[api.Conversation]:
        """The latest first."""
        space = await lookup.space_of(self.db, access, request.user_id)
        parts = await self.db.find(Conversation, space, where.conversations_seen_by(access.viewer(request)))
        if request.project is None:
            deleted = await reports.turn_counts(self.db, Tombstone, space, {})
            counts = Counter({part.key: part.length for part in parts}) - deleted
        else:
            counts = await reports.turn_counts(self.db, Message, space, where.in_project(request.project))
        by_id: dict[str, list[Conversation]] = defaultdict(list)
        for part in parts:
            if counts[part.key]:
                by_id[part.id].append(part)
        rows = [
            api.Conversation(
                id=id,
                source=parts[0].source,
                project=parts[0].project,
                messages=sum(counts[part.key] for part in parts),
                first_at=min(part.first_at for part in parts),
                last_at=max(part.last_at for part in parts),
            )
            for id, parts in by_id.items()
        ]
        return paging.page(rows, request, lambda row: (-row.last_at.timestamp(), row.id), lambda row: row)


def _after(cursor: str | None) -> Query:
    if not cursor:
        return {}
    last = paging.read_cursor(cursor, tuple[datetime, datetime, paging.Count, str])
    return where.after(dict(zip(_SAID_ORDER, last, strict=True)))


def _results(cached: CachedUser, message: Message, viewer: Viewer) -> list[Result]:
    """Without the memories that were erased since."""
    now = clock.now()
    return [
        Result(outcome=result.outcome, memory=memory_view(cached, memory, viewer, now))
        for result in message.results
        if (memory := cached.memories.get(result.memory)) and viewer.sees(memory.origin.audience)
    ]
