"""`reread`: sends what an older extractor or judge has read through the bulk lane again."""

import asyncio
from contextlib import suppress

from scrubjay_store.adapters.mongo import lanes, where
from scrubjay_store.adapters.mongo.change import SpaceErased
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space
from scrubjay_store.judging.opinions import version_of
from scrubjay_store.writing.maintenance.steps import Step, step
from scrubjay_store.writing.requeue import requeue_page

INTERVAL_SECONDS = 5
ROOM = 500
"""No more is added while the bulk lane holds this many, so that imports get their turn and are never refused."""
PAUSE_SECONDS = 0.2


async def reread_everyone(db: Database, outbox: Outbox) -> None:
    """Runs by itself. Each message names the version that read it, so this picks up wherever it was stopped."""
    async for space in lanes.spaces_with(db, where.status("done") | where.read_before(version_of())):
        with suppress(SpaceErased):
            await _send(db, outbox, space)


async def reread(db: Database, outbox: Outbox, space: Space, *, dry_run: bool) -> list[Step]:
    """For one user, and until it is done."""
    outdated = where.read_before(version_of())
    found = await db.parts(Message, space, outdated | where.NOT_FAILED, "origin.conversation_id", "origin.message_id")
    if not dry_run:
        await _send(db, outbox, space)
        while await db.exists(Message, space, outdated | where.status("pending")):  # noqa: ASYNC110
            await asyncio.sleep(PAUSE_SECONDS)
    origins = (message["origin"] for message in found)
    return [step(space, "reread", of["message_id"], conversation_id=of["conversation_id"]) for of in origins]


async def _send(db: Database, outbox: Outbox, space: Space) -> None:
    outdated = where.status("done") | where.read_before(version_of())
    async for keys in db.pages(Message, space, outdated, sort=["said_at", "received_at", "number"]):
        while await lanes.count_pending(db, "bulk") >= ROOM:  # noqa: ASYNC110
            await asyncio.sleep(PAUSE_SECONDS)
        await requeue_page(db, outbox, space, outdated, keys, extract=True)
