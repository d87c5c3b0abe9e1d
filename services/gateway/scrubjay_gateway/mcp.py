"""The MCP tools over streamable HTTP. They call this gateway's own API, in process and with the caller's key."""

import asyncio
from collections.abc import Sequence
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

import httpx
from fastapi import Request
from starlette.types import Receive, Scope, Send

from scrubjay.faults import Forbidden
from scrubjay.local import LOOPBACK
from scrubjay_gateway.auth import authenticate, secret_of

if TYPE_CHECKING:
    from mcp.server import MCPServer

_request: ContextVar[Request] = ContextVar("request")


@cache
def _server() -> "MCPServer":
    """Built on first use: the SDK takes 30 MB, and most of a second to import."""
    from scrubjay.mcp_server import Configuration, build_server, calling

    def configured(request: Request) -> Configuration:
        names = ("user_id", "agent_id", "run_id", "project")
        return Configuration(**{name: request.query_params.get(name) or None for name in names})

    return build_server(
        lambda: calling(
            configured(request := _request.get()),
            url="http://localhost",
            api_key=secret_of(request),
            attempts=1,
            transport=httpx.ASGITransport(request.app),
        )
    )


class Endpoint:
    """No state outlives a request, so any gateway can answer any call."""

    def __init__(self, allowed_origins: Sequence[str]) -> None:
        self._allowed_origins = allowed_origins

    def _check_origin(self, request: Request) -> None:
        """A page that rebinds its name also sends a matching Host, so only a loopback one vouches for an origin."""
        origin = request.headers.get("origin")
        is_own = request.url.hostname in LOOPBACK and origin == f"http://{request.url.netloc}"
        if origin is not None and not is_own and {origin, "*"}.isdisjoint(self._allowed_origins):
            raise Forbidden("This Origin is not in SCRUBJAY_ALLOWED_ORIGINS.")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(dict(scope))
        self._check_origin(request)
        await authenticate(request)
        server = await asyncio.to_thread(_server)
        from mcp.server.transport_security import TransportSecuritySettings

        # The SDK would also want a list of hosts, and a gateway may stand behind any name.
        any_host = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        app = server.streamable_http_app(stateless_http=True, json_response=True, transport_security=any_host)
        _request.set(request)
        async with server.session_manager.run():
            await app(scope, receive, send)
