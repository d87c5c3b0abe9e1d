"""What the chores share. A dry run takes the same steps and leaves them unwritten."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial

import structlog

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.change import Change, SpaceErased, commit
from scrubjay_store.adapters.mongo.database import Database, is_outage
from scrubjay_store.adapters.mongo.documents import R
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.space import Space

log = structlog.get_logger()

Step = dict[str, str]
"""One thing changed: `user_id`, `action` and `id`."""


def step(space: Space, action: str, id: str, **more: str) -> Step:
    return {"user_id": space.user_id, "action": action, "id": id, **more}


async def page_by_page(
    db: Database,
    space: Space,
    kind: type[R],
    query: Query,
    decide: Callable[[Change, list[R]], Awaitable[list[Step]]],
    *,
    dry_run: bool,
) -> list[Step]:
    async def on(page: list[str], change: Change) -> list[Step]:
        return await decide(change, await change.db.find(kind, space, query | where.keyed(space, page)))

    pages = db.pages(kind, space, query)
    return [taken async for page in pages for taken in await commit(db, space, partial(on, page), dry_run=dry_run)]


async def for_each_user(users: AsyncIterator[Space], chore: Callable[[Space], Awaitable[object]]) -> bool:
    """One user's failure holds up no other. Returns whether there was none."""
    all_done = True
    async for space in users:
        try:
            await chore(space)
        except SpaceErased:
            continue
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("maintenance failed", space=space.id)
            all_done = False
    return all_done
