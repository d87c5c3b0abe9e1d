"""Takes a search straight to its route's function. FastAPI's routing and dependencies would be a tenth of its time."""

from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from scrubjay.schemas.recall import Search
from scrubjay_gateway.auth import authenticate
from scrubjay_gateway.body import JsonRequest, blaming_the_body
from scrubjay_gateway.routes.recall import search


class SearchShortcut:
    def __init__(self, app: ASGIApp, path: str) -> None:
        self._app, self._route = app, Route(path, search)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path") != self._route.path or scope["method"] != "POST":
            return await self._app(scope, receive, send)
        scope["route"] = self._route
        request = JsonRequest(scope, receive)
        access = await authenticate(request)
        with blaming_the_body():
            wanted = Search.model_validate(await request.json())
        response = await search(wanted, request.app.state.store, access)
        return await response(scope, receive, send)
