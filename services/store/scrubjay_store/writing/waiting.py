"""Lets a request wait for the workers."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

PATIENCE_SECONDS = 30
# A commit's announcement may get lost.
LOOK_ANYWAY_SECONDS = 0.5


class Waiting:
    def __init__(self) -> None:
        self._next_commit: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def wake(self, space_id: str) -> None:
        if event := self._next_commit.pop(space_id, None):
            event.set()

    async def until(self, space_id: str, finished: Callable[[], Awaitable[bool]]) -> bool:
        """False if patience ran out."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + PATIENCE_SECONDS
        while clock() < deadline:
            event = self._next_commit.setdefault(space_id, asyncio.Event())
            if await finished():
                return True
            with suppress(TimeoutError):
                await asyncio.wait_for(event.wait(), LOOK_ANYWAY_SECONDS)
        return False
