"""Who is calling. A key is checked before the body is read."""

import codecs
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

import pydantic_core
from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders

from scrubjay.faults import Invalid, TooLarge, Unauthorized
from scrubjay.schemas.common import MAX_BODY_BYTES
from scrubjay_gateway import problems
from scrubjay_store.facade import Access, Store

MAX_FIELDS = 100


def secret_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    secret = request.headers.get("x-api-key") or (token.strip() if scheme.lower() in ("bearer", "token") else "")
    if not secret:
        raise Unauthorized("Send an API key in X-API-Key, or as `Authorization: Bearer`.")
    return secret


async def authenticate(request: Request) -> Access:
    store: Store = request.app.state.store
    return await store.keys.authenticate(secret_of(request))


class _JsonRequest(Request):
    async def body(self) -> bytes:
        if not hasattr(self, "_body"):
            body, declared = bytearray(), int(self.headers.get("content-length", 0))
            async for piece in self.stream():
                body += piece
                if max(declared, len(body)) > MAX_BODY_BYTES:
                    raise TooLarge("The body is larger than 8 MiB.")
            self._body = bytes(body)
        return self._body

    async def json(self) -> Any:
        """Unlike the standard library's, this parser refuses lone surrogates, NaN and bottomless nesting."""
        try:
            value = pydantic_core.from_json(
                (await self.body()).removeprefix(codecs.BOM_UTF8), allow_inf_nan=False, cache_strings="keys"
            )
        except ValueError as error:
            raise Invalid(f"The body is not valid JSON or Unicode (is there a lone surrogate?): {error}") from error
        # Listing every unknown field of a huge object would take seconds.
        if isinstance(value, dict) and len(value) > MAX_FIELDS:
            raise Invalid(f"The body has more than {MAX_FIELDS} fields, and no request takes so many.")
        return value


class KeyedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def with_key(request: Request) -> Response:
            request.state.access = await authenticate(request)
            # Every body is JSON, whatever `curl -d` calls it.
            MutableHeaders(scope=request.scope)["content-type"] = "application/json"
            return await handle(_JsonRequest(request.scope, request.receive))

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
