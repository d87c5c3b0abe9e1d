"""The one way to change what a user remembers: a transaction that raises the revision and writes the journal."""

from collections.abc import Awaitable, Callable, Collection
from typing import Any, Literal, TypeVar, cast

import msgspec
from pymongo import ReturnDocument

from scrubjay.faults import NotFound
from scrubjay_store.adapters.mongo import erasure_log, stored_indexes
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import R
from scrubjay_store.domain import clock
from scrubjay_store.domain.erasures import LoggedErasure, subject_of
from scrubjay_store.domain.kept_words import INDEXED, is_marker, keeps_words
from scrubjay_store.domain.records import Event, JournalEntry, ManualEdge, Memory, Message, Record, Statement
from scrubjay_store.domain.space import Space

T = TypeVar("T")
Action = Literal["created", "updated", "superseded", "archived", "restored", "deleted"]
"""The journal's word for a write. Only what is `created` is inserted, and only what is `deleted` removed."""


class SpaceErased(NotFound):
    def __init__(self) -> None:
        super().__init__("No such user is stored.")


class Change:
    """Collects writes while the space is held. Its `db` reads within the transaction, and so the latest commit."""

    def __init__(self, db: Database, space: Space) -> None:
        self.db, self.space = db, space
        self.now = clock.now()
        self._writes: dict[tuple[type[Record], str], tuple[Record, Action]] = {}
        self._erasures: list[LoggedErasure] = []
        self._read: dict[tuple[type[Record], str], Record] = {}
        self._requests: list[Event] = []

    def put(self, record: Record, action: Action = "updated") -> None:
        self._writes[type(record), record.key] = record, action

    def drop(self, record: Record) -> None:
        self.put(record, "deleted")

    def log_erasure(self, **details: Any) -> None:
        self._erasures.append(LoggedErasure(at=self.now, subject=subject_of(self.space), **details))

    def note_requests(self, message: Message, requests: Collection[str]) -> None:
        """For the journal: what the user asked for in a message."""
        origin = message.origin
        self._requests += [
            Event("request", origin.message_id, request, origin.audience, origin.project, origin.conversation_id)
            for request in requests
        ]

    async def get(self, kind: type[R], keys: Collection[str]) -> dict[str, R]:
        """As they will be once this change is written."""
        found = await self.db.get(kind, self.space, (key for key in keys if (kind, key) not in self._writes))
        self._read |= {(kind, key): record for key, record in found.items()}
        written = (self._writes[kind, key] for key in keys if (kind, key) in self._writes)
        return found | {record.key: cast(R, record) for record, action in written if action != "deleted"}

    async def write(self) -> None:
        writes = list(self._writes.values())
        events = tuple(event for record, action in writes if (event := _event(record, action)))
        statements = tuple(record.key for record, _ in writes if isinstance(record, Statement))
        entry = JournalEntry(
            key=str(self.space.revision),
            revision=self.space.revision,
            at=self.now,
            events=(*self._requests, *events),
            statements=statements,
        )
        created = [record for record, action in writes if action == "created"]
        updated = [record for record, action in writes if action not in ("created", "deleted")]
        deleted = [record for record, action in writes if action == "deleted"]
        if (self.space.index or self.space.next_index) and await self._takes_words_away(created, updated, deleted):
            await stored_indexes.discard(self.db, self.space)
        # Every revision has an entry, even an empty one, so a cache can tell when it has missed some.
        await self.db.save(self.space, [*created, entry], new=True)
        await self.db.save(self.space, updated)
        await erasure_log.add(self.db, self._erasures)
        for kind in {type(record) for record in deleted}:
            await self.db.delete(kind, self.space, (record.key for record in deleted if type(record) is kind))

    async def _takes_words_away(self, created: list[Record], updated: list[Record], deleted: list[Record]) -> bool:
        """It goes by the records themselves, so that no way to erase or edit can forget the stored index."""
        if any(isinstance(r, (*INDEXED, Statement)) for r in deleted) or any(map(is_marker, created + updated)):
            return True
        for kind in INDEXED:
            after = {record.key: record for record in updated if isinstance(record, kind)}
            unread = await self.db.get(kind, self.space, (key for key in after if (kind, key) not in self._read))
            before = (self._read.get((kind, key)) or unread.get(key) for key in after)
            if not all(keeps_words(record, after[record.key]) for record in before if record):
                return True
        return False


def _event(record: Record, action: str) -> Event | None:
    match record:
        case Memory():
            return Event("memory", record.key, action, record.origin.audience, record.origin.project)
        case Message():
            return Event("message", record.key, action, record.origin.audience)
        case ManualEdge():
            return Event("tie", record.key, action, record.audience)
    return None


async def commit(db: Database, space: Space, decide: Callable[[Change], Awaitable[T]], *, dry_run: bool = False) -> T:
    """Runs `decide` and writes its change. A writer that loses the race for the revision decides again."""
    if dry_run:
        return await decide(Change(db, space))

    async def work(within: Database) -> T:
        held = await db.spaces.find_one_and_update(
            space.selector | {"_id": space.id},
            {"$inc": {"revision": 1}, "$min": {"gc_due": clock.now()}},
            return_document=ReturnDocument.AFTER,
            session=within.session,
        )
        if held is None:
            raise SpaceErased
        change = Change(within, msgspec.convert(held, Space))
        result = await decide(change)
        await change.write()
        return result

    return await db.transact(space.id, work)
