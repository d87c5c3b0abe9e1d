"""Brings a database of format 1 to format 2, before a service starts its work."""

from collections.abc import Callable, Iterable
from functools import partial

import structlog

from scrubjay_store.adapters.mongo import layout, spaces, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.documents import R
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.records import Memory, Message, Record, Statement, Tombstone
from scrubjay_store.domain.space import Space
from scrubjay_store.migration.format_1 import (
    READ_BY_FORMAT_1,
    OldReceipt,
    OldStatement,
    Upgrade,
    reports_action,
    upgraded_receipt,
)

log = structlog.get_logger()

_MEMORIES = where.lacking("ended_by") | where.one_of("status", ["superseded", "archived"])
_ERASED_OR_EDITED = where.lacking("reader") | where.any_of({"kind": "erased"}, {"edited": True})
_ENDINGS = where.lacking("reader") | where.one_of("kind", ["ends", "forgets"])
_RECEIPTS = where.lacking("runs")
_READ_MESSAGES = where.lacking("read_with") | {"extracted": True}
_REPLIES = where.lacking("read_with") | {"role": "assistant"}


@layout.waiting_for_mongodb
async def migrate(db: Database) -> None:
    """It only rewrites what is still in the old form, so it can be stopped anywhere, and several may run at once."""
    if await layout.upgrading_from(db) != 1:
        return
    log.warning("upgrading the database from format 1")
    async for space in spaces.each(db, {}):
        await migrate_user(db, space)
    await layout.note_upgraded(db)
    log.warning("upgraded the database")


async def migrate_user(db: Database, space: Space) -> None:
    if await db.exists(Statement, space, where.any_of(_ERASED_OR_EDITED, _ENDINGS)) or await db.exists(
        Memory, space, _MEMORIES
    ):
        statements = await db.find(OldStatement, space, {}, without=["embedding"])
        upgrade = Upgrade(space, statements, await db.find(Memory, space, {}, without=["embedding"]))
        # The endings go last, since the other two are worked out from them.
        await _rewrite(db, space, Memory, _MEMORIES, lambda old: [upgrade.of_memory(old)])
        await _rewrite(db, space, OldStatement, _ERASED_OR_EDITED, upgrade.of_statement)
        await _rewrite(db, space, OldStatement, _ENDINGS, upgrade.of_statement)
    if await db.exists(OldReceipt, space, _RECEIPTS):
        places = {
            turn["key"]: (turn["conversation"], turn["number"])
            for kind in (Message, Tombstone)
            for turn in await db.parts(kind, space, {}, "key", "conversation", "number")
        }
        await _rewrite(db, space, OldReceipt, _RECEIPTS, lambda old: [upgraded_receipt(old, places)])
    await db.set_all(Message, space, _READ_MESSAGES, read_with=READ_BY_FORMAT_1)
    async for keys in db.pages(Message, space, _REPLIES):
        replies = await db.find(Message, space, where.keyed(space, keys), without=["embedding"])
        if acting := [reply.key for reply in replies if reports_action(reply)]:
            await db.set_all(Message, space, _REPLIES | where.keyed(space, acting), read_with=READ_BY_FORMAT_1)


async def _rewrite(db: Database, space: Space, kind: type[R], old: Query, new: Callable[[R], Iterable[Record]]) -> None:
    async def rewrite_page(keys: list[str], within: Database) -> None:
        found = await within.find(kind, space, old | where.keyed(space, keys))
        await within.save(space, [record for each in found for record in new(each)])

    async for keys in db.pages(kind, space, old):
        await db.transact(space.id, partial(rewrite_page, keys))
