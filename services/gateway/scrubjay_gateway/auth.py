"""Who is calling. A key is checked before the body is read."""

from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders

from scrubjay.faults import Unauthorized
from scrubjay_gateway import problems
from scrubjay_gateway.body import JsonRequest
from scrubjay_store.facade import Access, Store


def secret_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    secret = request.headers.get("x-api-key") or (token.strip() if scheme.lower() in ("bearer", "token") else "")
    if not secret:
        raise Unauthorized("Send an API key in X-API-Key, or as `Authorization: Bearer`.")
    return secret


async def authenticate(request: Request) -> Access:
    store: Store = request.app.state.store
    return await store.keys.authenticate(secret_of(request))


class KeyedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def with_key(request: Request) -> Response:
            request.state.access = await authenticate(request)
            # Every body is JSON, whatever `curl -d` calls it.
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            may_erase = request.method == "DELETE"
            async with (await _store(request)).erasure_log.copying_home() if may_erase else nullcontext():
                return await handle(JsonRequest(request.scope, request.receive))

        return with_key


def keyed_router(tag: str, **options: Any) -> APIRouter:
    return APIRouter(route_class=KeyedRoute, tags=[tag], responses=problems.DOCUMENTED, **options)


async def _access(request: Request) -> Access:
    access: Access = request.state.access
    return access


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


Caller = Annotated[Access, Depends(_access)]
TheStore = Annotated[Store, Depends(_store)]
