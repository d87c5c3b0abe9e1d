"""Search, context, and agents' defaults for them."""

import msgspec
from fastapi import Response

from scrubjay.schemas.common import Id
from scrubjay.schemas.recall import Context, ContextRequest, Found, Search, Tuning
from scrubjay_gateway.auth import Caller, TheStore, keyed_router

router = keyed_router("Recall")


@router.post("/search", response_model=Found)
async def search(request: Search, store: TheStore, access: Caller) -> Response:
    """The memories and messages that bear on a query, best first. What is irrelevant is left out."""
    found = await store.searches.search(access, request)
    return Response(msgspec.json.encode(found), media_type="application/json")


@router.post("/context", response_model=Context)
async def context(request: ContextRequest, store: TheStore, access: Caller) -> Response:
    """A block for the next prompt, within a budget of tokens."""
    block = await store.searches.context(access, request)
    return Response(block.model_dump_json(), media_type="application/json")


@router.get("/agents/{agent_id:path}/tune")
async def get_tuning(agent_id: Id, store: TheStore, access: Caller) -> Tuning:
    """An agent's search defaults."""
    return await store.searches.tuning(access, agent_id)


@router.patch("/agents/{agent_id:path}/tune")
async def tune(agent_id: Id, tuning: Tuning, store: TheStore, access: Caller) -> Tuning:
    """Sets the defaults given. `null` restores one."""
    return await store.searches.tune(access, agent_id, tuning)
