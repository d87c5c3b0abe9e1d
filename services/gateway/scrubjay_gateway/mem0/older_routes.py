"""Adding, searching and listing at the paths of mem0's earlier clients, which many plugins still call."""

from typing import Annotated

from fastapi import Query, Request

from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.mem0 import reading, requests, writing
from scrubjay_gateway.mem0.replies import Json
from scrubjay_gateway.routes.parameters import IdempotencyKey

router = keyed_router("mem0", include_in_schema=False)

PageNumber = Annotated[int | None, Query(ge=1)]


def _in_format(reply: Json, output_format: str | None) -> Json | list[Json]:
    """These paths answer with a bare list, unless the caller asks for the format that wraps it."""
    results: list[Json] = reply["results"]
    return reply if output_format == "v1.1" else results


@router.post("/v1/memories/")
async def add(
    body: requests.Add, store: TheStore, access: Caller, idempotency_key: IdempotencyKey = None
) -> Json | list[Json]:
    return _in_format(await writing.add(body, store, access, idempotency_key), body.output_format)


@router.post("/v1/memories/search/")
@router.post("/v2/memories/search/")
async def search(body: requests.Query, store: TheStore, access: Caller) -> Json | list[Json]:
    return _in_format(await reading.search(body, store, access), body.output_format)


@router.post("/v2/memories/")
async def get_all(
    body: requests.Reading,
    request: Request,
    store: TheStore,
    access: Caller,
    page: PageNumber = None,
    page_size: reading.PageSize = reading.USUAL_PAGE,
) -> Json | list[Json]:
    """Without a page, all of them."""
    if page:
        return await reading.get_all(body, request, store, access, page, page_size)
    return _in_format({"results": (await reading.listed(body, store, access, slice(None)))[0]}, body.output_format)


@router.get("/v1/memories/")
async def get_all_by_query(
    request: Request,
    store: TheStore,
    access: Caller,
    page: PageNumber = None,
    page_size: reading.PageSize = reading.USUAL_PAGE,
    output_format: str | None = None,
) -> Json | list[Json]:
    parameters = [pair for pair in request.query_params.multi_items() if pair[0] not in ("page", "page_size")]
    conditions = requests.query_conditions(parameters)
    body = requests.Reading(filters={"AND": conditions} if conditions else None, output_format=output_format)
    return await get_all(body, request, store, access, page, page_size)
