from fastapi import Depends, Response

from scrubjay.schemas.recall import Search
from scrubjay_gateway.app import API
from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.express import Express
from scrubjay_gateway.routes import messages, recall


def test_it_serves_the_calls_of_a_chat_turn():
    express = Express(None, API, [*recall.router.routes, *messages.router.routes])
    assert set(express._routes) == {f"{API}/search", f"{API}/context", f"{API}/messages"}


def test_a_route_that_needs_more_is_left_to_fastapi():
    router = keyed_router("Test")

    @router.post("/guarded", dependencies=[Depends(lambda: None)])
    async def guarded(request: Search, store: TheStore, access: Caller) -> Response: ...

    @router.post("/paged")
    async def paged(request: Search, store: TheStore, access: Caller, page: int = 1) -> Response: ...

    @router.post("/modelled")
    async def modelled(request: Search, store: TheStore, access: Caller) -> Search: ...

    assert Express(None, API, router.routes)._routes == {}
