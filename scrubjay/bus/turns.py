"""Whose batch a worker may start."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Literal
from weakref import WeakValueDictionary

from scrubjay.bus.payloads import Chunk, Route, is_dense

Kind = Route | Literal["awaited", "dense"]

# How many of one tenant's users are served at once. The others take turns, and no tenant waits for another's.
USERS_AT_ONCE: dict[Kind, int] = {"awaited": 8, "live": 4, "bulk": 4, "dense": 1, "suspect": 1}
GIVE_WAY_SECONDS = 0.25


def kind_of(chunk: Chunk, route: Route) -> Kind:
    if route != "suspect" and is_dense(chunk.items):
        return "dense"
    return "awaited" if route == "live" and chunk.awaited else route


class Turns:
    def __init__(self) -> None:
        self._places: WeakValueDictionary[tuple[Kind, str], asyncio.Semaphore] = WeakValueDictionary()
        self._awaited = 0
        self._nobody_waits = asyncio.Event()
        self._nobody_waits.set()

    @asynccontextmanager
    async def take(self, kind: Kind, tenant: str) -> AsyncIterator[None]:
        """Batches share one processor, so the others give way for a moment to those that a caller waits for."""
        async with self._places.setdefault((kind, tenant), asyncio.Semaphore(USERS_AT_ONCE[kind])):
            if kind != "awaited":
                with suppress(TimeoutError):
                    async with asyncio.timeout(GIVE_WAY_SECONDS):
                        await self._nobody_waits.wait()
                yield
                return
            self._awaited += 1
            self._nobody_waits.clear()
            try:
                yield
            finally:
                self._awaited -= 1
                if not self._awaited:
                    self._nobody_waits.set()
