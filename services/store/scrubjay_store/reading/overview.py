"""Counts, the list of users, and the journal."""

from collections import Counter
from dataclasses import dataclass
from typing import get_args

from scrubjay.faults import Conflict
from scrubjay.schemas import memories
from scrubjay.schemas.admin import MemoryCounts, MessageCounts, Stats, StatsRequest, User
from scrubjay.schemas.common import MemoryStatus, MessageStatus, Page, Paging, UserList
from scrubjay_store.adapters.mongo import journal, labelled, reports, spaces, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.records import Memory, Message, Record
from scrubjay_store.reading import lookup, paging

MOST_LABELS = 1_000


@dataclass
class Overview:
    db: Database

    async def stats(self, access: Access, request: StatsRequest) -> Stats:
        seen = where.seen_by(access.viewer(request)) | where.in_project(request.project)
        user_ids = [request.user_id] if request.user_id else access.users
        # `pending` comes first, so that no message slips between two counts.
        parts: dict[str, tuple[type[Record], Query]] = {
            **{status: (Message, seen | where.status(status)) for status in get_args(MessageStatus)},
            **{status: (Memory, seen | where.status(status)) for status in get_args(MemoryStatus)},
            "expired": (Memory, seen | where.expired(clock.now())),
        }
        counts: Counter[str] = Counter()
        for user_id in set(user_ids) if user_ids else [None]:
            space = await lookup.space_of(self.db, access, user_id) if user_id else None
            counts += await reports.count_each(self.db, access.tenant, space, parts)
        counts.update(active=-counts["expired"], archived=counts["expired"])
        return Stats(
            messages=MessageCounts(**{status: counts[status] for status in get_args(MessageStatus)}),
            memories=MemoryCounts(**{status: counts[status] for status in get_args(MemoryStatus)}),
        )

    async def labels(self, access: Access, request: memories.LabelsRequest) -> memories.Labels:
        space = await lookup.space_of(self.db, access, request.user_id)
        seen = where.seen_by(access.viewer(request)) | where.in_project(request.project)
        return memories.Labels(**await reports.most_used(self.db, space, seen, MOST_LABELS))

    async def users(self, access: Access, request: Paging) -> Page[User]:
        reached = spaces.of_tenant(access.tenant, access.users)
        users, total = await spaces.users(self.db, reached, paging.read_id(request.cursor), request.limit + 1)
        return paging.cut(users, total, request, lambda user: (user.user_id,), lambda user: user)

    async def users_with(self, access: Access, name: str, value: str) -> list[str]:
        """The users who have something under this `agent_id`, `run_id` or `app_id`, of those that the key reaches."""
        return list(filter(access.reaches, await labelled.users_with(self.db, access.tenant, name, value)))

    async def changes(self, access: Access, request: UserList) -> Page[memories.Change]:
        """What happened to memories and what the user asked for, oldest first."""
        space = await lookup.space_of(self.db, access, request.user_id)
        after = paging.read_cursor(request.cursor, tuple[paging.Count, paging.Count]) if request.cursor else (0, 0)
        if request.cursor and after[0] < await journal.first_revision(self.db, space):
            raise Conflict("cursor: the changes that follow it are no longer kept. List again without a cursor.")
        events, total = await reports.memory_events(self.db, space, access.viewer(request), after, request.limit + 1)
        return paging.cut(
            events,
            total,
            request,
            lambda event: (event.revision, event.place),
            lambda event: memories.Change(
                at=event.at,
                kind=event.kind,
                id=space.public(event.key) if event.kind == "memory" else event.key,
                conversation_id=event.conversation_id,
                project=event.project,
                action=event.action,
            ),
        )
