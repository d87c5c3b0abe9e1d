"""The two ways to send a call."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing
from functools import partial
from typing import IO, Self, TypeVar, cast

import httpx
import tenacity

from scrubjay.client.admin import AdminApi
from scrubjay.client.call import Call
from scrubjay.client.connection import http_options
from scrubjay.client.errors import Unavailable, reaching
from scrubjay.client.graph import GraphApi
from scrubjay.client.memory import MemoryApi
from scrubjay.schemas.common import Page

T = TypeVar("T")
CHUNK_BYTES = 2**18


class Client(MemoryApi, GraphApi, AdminApi):
    """Connects to `url`, else to `SCRUBJAY_URL`, else to the local stack. Threads may share one."""

    def __init__(
        self,
        url: str | None = None,
        api_key: str | None = None,
        *,
        agent_id: str | None = None,
        timeout: float = 60,
        attempts: int = 4,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        super().__init__(agent_id, attempts)
        self._http = httpx.Client(**http_options(url, api_key, timeout), transport=transport)
        self.url = str(self._http.base_url.copy_with(userinfo=b"")).rstrip("/")

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _send(self, call: Call[T]) -> T:
        try:
            return cast(T, tenacity.Retrying(**call.retrying(self._attempts))(self._attempt, call))
        except Unavailable as error:
            return call.fail_open(error)

    def _attempt(self, call: Call[T]) -> T:
        request = call.request(self._http, call.upload and iter(partial(call.upload.read, CHUNK_BYTES), b""))
        with reaching(request.url), closing(self._http.send(request, stream=True)) as response:
            if call.download and response.is_success:
                for chunk in response.iter_bytes():
                    call.download.write(chunk)
            else:
                response.read()
        return call.read(response)

    def _items(self, call: Call[Page[T]]) -> Iterator[T]:
        while True:
            page = self._send(call)
            yield from page.items
            if page.next_cursor is None:
                return
            call.query["cursor"] = page.next_cursor


class AsyncClient(MemoryApi, GraphApi, AdminApi):
    """`Client`, with every call awaited and every list read with `async for`."""

    def __init__(
        self,
        url: str | None = None,
        api_key: str | None = None,
        *,
        agent_id: str | None = None,
        timeout: float = 60,
        attempts: int = 4,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        super().__init__(agent_id, attempts)
        self._http = httpx.AsyncClient(**http_options(url, api_key, timeout), transport=transport)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    async def _send(self, call: Call[T]) -> T:
        try:
            return await tenacity.AsyncRetrying(**call.retrying(self._attempts))(self._attempt, call)
        except Unavailable as error:
            return call.fail_open(error)

    async def _attempt(self, call: Call[T]) -> T:
        request = call.request(self._http, call.upload and _chunks(call.upload))
        with reaching(request.url):
            async with aclosing(await self._http.send(request, stream=True)) as response:
                if call.download and response.is_success:
                    async for chunk in response.aiter_bytes():
                        call.download.write(chunk)
                else:
                    await response.aread()
        return call.read(response)

    async def _items(self, call: Call[Page[T]]) -> AsyncIterator[T]:
        while True:
            page = await self._send(call)
            for item in page.items:
                yield item
            if page.next_cursor is None:
                return
            call.query["cursor"] = page.next_cursor


async def _chunks(file: IO[bytes]) -> AsyncIterator[bytes]:
    while chunk := await asyncio.to_thread(file.read, CHUNK_BYTES):
        yield chunk
