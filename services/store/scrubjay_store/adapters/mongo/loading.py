"""Adds whole users. Their records are written under epochs that nobody reads, which become theirs last."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import timedelta
from functools import partial

from bson.errors import BSONError
from pymongo.errors import BulkWriteError, DuplicateKeyError

from scrubjay.faults import Conflict, Invalid
from scrubjay_store.adapters.mongo import purges, spaces
from scrubjay_store.adapters.mongo.database import PAGE, Database
from scrubjay_store.domain.space import Space

# What a load that was killed leaves behind is purged after this long.
ABANDONED = timedelta(days=1)


@asynccontextmanager
async def adding_users(db: Database) -> AsyncIterator[Callable[[Space], Awaitable[None]]]:
    """Yields what to call before writing each user's records. The users exist once the block ends."""
    staged: list[Space] = []

    async def stage(space: Space) -> None:
        staged.append(space)
        await purges.schedule(db, space, ABANDONED)

    try:
        yield stage
        while staged:
            await db.transact(staged[-1].id, partial(_adopt, staged[-PAGE:]))
            del staged[-PAGE:]
    except (DuplicateKeyError, BulkWriteError, BSONError, OverflowError) as error:
        for space in staged:
            await purges.purge(db, space.selector)
        if isinstance(error, DuplicateKeyError):
            raise Conflict("A user was written to meanwhile, and is not empty.") from error
        raise Invalid("The file holds a record twice, or a value that can't be stored.") from error


async def _adopt(staged: list[Space], db: Database) -> None:
    for space in staged:
        await spaces.add(db, space)
        await purges.cancel(db, space)
