"""Takes the calls of every chat turn straight to their routes' functions.

FastAPI's routing and solving of dependencies would be a tenth of a search's time, and a fifth of a short post's.
"""

from collections.abc import Iterable
from inspect import signature

from fastapi import Response
from fastapi.routing import APIRoute
from starlette.routing import BaseRoute, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from scrubjay_gateway.auth import authenticate
from scrubjay_gateway.body import JsonRequest, blaming_the_body

_SUPPLIED = {"request", "store", "access"}


class Express:
    """It serves the POST routes that need only a body, the store and the caller, and that encode their own reply."""

    def __init__(self, app: ASGIApp, prefix: str, routes: Iterable[BaseRoute]) -> None:
        self._app = app
        self._routes = {
            prefix + route.path: (route, Route(prefix + route.path, route.endpoint))
            for route in routes
            if isinstance(route, APIRoute) and _needs_nothing_else(route)
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] not in self._routes:
            return await self._app(scope, receive, send)
        (route, traced), request = self._routes[scope["path"]], JsonRequest(scope, receive)
        if any(header.alias in request.headers for header in route.dependant.header_params):
            return await self._app(scope, receive, send)
        scope["route"] = traced
        access = await authenticate(request)
        with blaming_the_body():
            body = route.endpoint.__annotations__["request"].model_validate(await request.json())
        response = await route.endpoint(request=body, store=request.app.state.store, access=access)
        await response(scope, receive, send)
        return None


def _needs_nothing_else(route: APIRoute) -> bool:
    """An optional header does no harm, since a call that has one is left to FastAPI."""
    function = signature(route.endpoint)
    optional = {header.name for header in route.dependant.header_params if not header.field_info.is_required()}
    is_plain = route.methods == {"POST"} and not route.dependencies and function.return_annotation is Response
    return is_plain and function.parameters.keys() - optional == _SUPPLIED
