"""The MCP tools over streamable HTTP. They call this gateway's own API, in process and with the caller's key."""

import asyncio
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

import httpx
from fastapi import Request
from starlette.types import Receive, Scope, Send

from scrubjay_gateway.auth import authenticate, secret_of

if TYPE_CHECKING:
    from mcp.server import MCPServer

_request: ContextVar[Request] = ContextVar("request")


@cache
def _server() -> "MCPServer":
    """Built on first use: the SDK takes 30 MB, and most of a second to import."""
    from scrubjay.mcp_server import build_server, calling

    return build_server(
        lambda: calling(
            (request := _request.get()).query_params.get("user_id"),
            request.query_params.get("agent_id"),
            request.query_params.get("project"),
            url="http://localhost",
            api_key=secret_of(request),
            attempts=1,
            transport=httpx.ASGITransport(request.app),
        )
    )


class Endpoint:
    """No state outlives a request, so any gateway can answer any call."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(dict(scope))
        await authenticate(request)
        server = await asyncio.to_thread(_server)
        from mcp.server.transport_security import TransportSecuritySettings

        # Checks of Host and Origin guard servers that have no keys. A page that rebinds a name gains no key.
        any_host = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        app = server.streamable_http_app(stateless_http=True, json_response=True, transport_security=any_host)
        _request.set(request)
        async with server.session_manager.run():
            await app(scope, receive, send)
