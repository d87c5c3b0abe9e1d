"""The routes that read."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Annotated, Literal

from fastapi import Query, Request

from scrubjay.schemas.common import Asker, Id, Item, Page, Paging
from scrubjay.schemas.memories import Memory, MemoryList
from scrubjay.schemas.recall import Found, Search
from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.mem0 import requests
from scrubjay_gateway.mem0.filters import Filter
from scrubjay_gateway.mem0.replies import Json, history_reply, memory_reply
from scrubjay_store.facade import Access, Store

router = keyed_router("mem0", include_in_schema=False)

PAGE = 1_000
USUAL_PAGE = 100
PageSize = Annotated[int, Query(ge=1, le=PAGE)]


async def every(page_at: Callable[[str | None], Awaitable[Page[Item]]]) -> AsyncIterator[Item]:
    cursor = None
    while True:
        page = await page_at(cursor)
        for item in page.items:
            yield item
        if (cursor := page.next_cursor) is None:
            return


async def memories_in(
    store: Store, access: Access, user_ids: list[str], chosen: Filter, mode: Literal["active", "latest", "history"]
) -> list[Memory]:
    """The users' memories that the filter's agent and run may see, newest first, whether they match or not."""

    def pages(user_id: str) -> Callable[[str | None], Awaitable[Page[Memory]]]:
        asked = MemoryList(user_id=user_id, mode=mode, limit=PAGE, **chosen.asker)
        return lambda cursor: store.memories.page(access, asked.model_copy(update={"cursor": cursor}))

    memories = [memory for user_id in user_ids async for memory in every(pages(user_id))]
    return sorted(memories, key=lambda memory: memory.valid_from, reverse=True)


async def _newest(store: Store, access: Access, chosen: Filter, wanted: int) -> tuple[list[Memory], int]:
    """The start of a whole space, and its size, without reading the rest."""
    asked = MemoryList(user_id=chosen.spaces[0], limit=min(wanted, PAGE), **chosen.asker)
    memories: list[Memory] = []
    while True:
        page = await store.memories.page(access, asked)
        memories += page.items
        if page.next_cursor is None or len(memories) >= wanted:
            return memories, page.total
        asked.cursor = page.next_cursor


def _shown(chosen: Filter) -> Callable[[Memory], bool]:
    """`show_expired` reads archived memories too, but not those that the user asked to forget."""
    return lambda memory: (memory.status == "active" or memory.expires_at is not None) and chosen.matches(memory)


def _with_fields(reply: Json, fields: list[str] | None) -> Json:
    return {name: value for name, value in reply.items() if not fields or name in (*fields, "id", "score")}


@router.get("/v1/ping/")
async def ping(access: Caller) -> Json:
    return {"status": "ok", "org_id": access.tenant, "project_id": access.tenant, "user_email": None}


@router.post("/v3/memories/search/")
async def search(body: requests.Query, store: TheStore, access: Caller) -> Json:
    chosen = requests.filter_of(body.conditions(), access.key.user_id)
    asked = Search(
        user_id=chosen.spaces[0],
        also=chosen.spaces[1:],
        query=body.query,
        top_k=body.top_k,
        min_score=body.threshold,
        rerank=body.rerank,
        now=body.reference_date,
        mode="latest" if body.show_expired else "active",
        **chosen.asker,
    )
    wanted = None if chosen.whole_spaces and not body.show_expired else _shown(chosen)
    found = Found.model_validate(await store.searches.search(access, asked, wanted))
    return {"results": [_with_fields(memory_reply(hit) | {"score": hit.score}, body.fields) for hit in found.memories]}


async def listed(body: requests.Reading, store: Store, access: Access, part: slice) -> tuple[list[Json], int]:
    """A part of the memories that match, newest first, and how many match in all."""
    chosen = requests.filter_of(body.conditions(), access.key.user_id)
    if chosen.whole_spaces and not body.show_expired and part.stop:
        matching, count = await _newest(store, access, chosen, part.stop)
    else:
        memories = await memories_in(store, access, chosen.spaces, chosen, "latest" if body.show_expired else "active")
        matching = list(filter(_shown(chosen), memories))
        count = len(matching)
    return [_with_fields(memory_reply(memory), body.fields) for memory in matching[part]], count


def _page_reply(request: Request, page: int, results: list[Json], count: int, *, more: bool) -> Json:
    return {
        "count": count,
        "next": str(request.url.include_query_params(page=page + 1)) if more else None,
        "previous": str(request.url.include_query_params(page=page - 1)) if page > 1 else None,
        "results": results,
    }


@router.post("/v3/memories/")
async def get_all(
    body: requests.Reading,
    request: Request,
    store: TheStore,
    access: Caller,
    page: Annotated[int, Query(ge=1)] = 1,
    page_size: PageSize = USUAL_PAGE,
) -> Json:
    end = page * page_size
    results, count = await listed(body, store, access, slice(end - page_size, end))
    return _page_reply(request, page, results, count, more=end < count)


@router.get("/v1/memories/{memory_id}/")
async def get(memory_id: Id, store: TheStore, access: Caller) -> Json:
    return memory_reply(await store.memories.get(access, memory_id, Asker()))


@router.get("/v1/memories/{memory_id}/history/")
async def history(memory_id: Id, store: TheStore, access: Caller) -> list[Json]:
    return history_reply(memory_id, await store.memories.history(access, memory_id, Asker()))


@router.get("/v1/entities/")
async def users(
    request: Request,
    store: TheStore,
    access: Caller,
    page: Annotated[int, Query(ge=1)] = 1,
    page_size: Annotated[int | None, Query(ge=1)] = None,
) -> Json:
    """Without `page_size`, all are on the first page, since the clients' `reset` erases only that page."""
    pages = every(lambda cursor: store.overview.users(access, Paging(limit=PAGE, cursor=cursor)))
    results = [
        {"id": user.user_id, "name": user.user_id, "type": "user", "created_at": user.created_at}
        async for user in pages
    ]
    size = page_size or len(results)
    end = page * size
    return _page_reply(request, page, results[end - size : end], len(results), more=end < len(results))
