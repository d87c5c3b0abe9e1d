"""Passes the upstream's answer to the caller as it arrives."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import aclosing

import httpx
from fastapi import Response
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from scrubjay_gateway.proxy import errors
from scrubjay_gateway.proxy.errors import UpstreamFailed
from scrubjay_gateway.proxy.reply import Reply
from scrubjay_gateway.proxy.upstream import Upstream


class Relay(Response):
    def __init__(
        self,
        upstream: Upstream,
        request: httpx.Request,
        headers: Mapping[str, str] | None = None,
        on_reply: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`on_reply` is called once if the upstream took the request: with the reply, or "" if that broke off."""
        super().__init__()
        self._upstream, self._request, self._on_reply = upstream, request, on_reply
        self._has_begun = False
        self._headers_added = [(name.lower().encode(), value.encode()) for name, value in (headers or {}).items()]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """When the caller leaves, the upstream's connection is closed, so that the model stops writing."""
        relaying = asyncio.create_task(self._relay(send))
        leaving = asyncio.create_task(_disconnect(receive))
        try:
            await asyncio.wait([relaying, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            relaying.cancel()
            leaving.cancel()
            await asyncio.wait([relaying])
        if relaying.cancelled():
            if self._has_begun:
                return
            raise ClientDisconnect
        try:
            last = relaying.result()
        except httpx.HTTPError as error:
            await errors.answer(UpstreamFailed(_cause(error)))(scope, receive, send)
        except UpstreamFailed as fault:
            await errors.answer(fault)(scope, receive, send)
        else:
            await send({"type": "http.response.body", "body": last})

    async def _relay(self, send: Send) -> bytes:
        """Sends all but the last bytes, and returns those. It raises only before anything is sent."""
        async with aclosing(await self._upstream.send(self._request)) as response:
            headers = self._upstream.headers_of(response) + self._headers_added
            start = {"type": "http.response.start", "status": response.status_code}
            reply = Reply()
            if response.is_success and response.headers.get("content-type", "").startswith("text/event-stream"):
                # Without this, nginx holds a stream back until it is whole.
                await send(start | {"headers": [*headers, (b"x-accel-buffering", b"no")]})
                self._has_begun = True
                return await self._stream(response, reply, send)
            body = await response.aread()
            reply.read_whole(body)
            refused = reply.failed or not response.is_success
            body = self._upstream.without_key(body, is_error=refused)
            await send(start | {"headers": [*headers, (b"content-length", b"%d" % len(body))]})
            if not refused:
                self._on_reply(reply.text)
            return body

    async def _stream(self, response: httpx.Response, reply: Reply, send: Send) -> bytes:
        def read(lines: bytes) -> bytes:
            reply.read_events(lines)
            return self._upstream.without_key(lines, is_error=reply.failed)

        unfinished = bytearray()
        try:
            async for chunk in response.aiter_bytes():
                lines, newline, rest = chunk.rpartition(b"\n")
                if newline:
                    whole = read(bytes(unfinished) + lines + newline)
                    unfinished.clear()
                    await send({"type": "http.response.body", "body": whole, "more_body": True})
                unfinished += rest
            return read(bytes(unfinished))
        except httpx.HTTPError as error:
            # The status is sent already. OpenAI's clients raise at such an event.
            return b"\ndata: " + errors.error_body(_cause(error)) + b"\n\n"
        finally:
            self._on_reply(reply.text)


async def _disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _cause(error: httpx.HTTPError) -> str:
    """Without the error's own words, which may quote the address."""
    reached = not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
    what = "broke off its answer" if reached else "can't be reached"
    return f"The model's server at SCRUBJAY_PROXY_URL {what} ({type(error).__name__})."
