"""Work that goes on after its request was answered."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine

import structlog

from scrubjay.faults import Misconfigured, end_service
from scrubjay_store.adapters.mongo.database import is_outage, refusal

log = structlog.get_logger()


async def _logged(work: Awaitable[object]) -> None:
    try:
        await work
    except Misconfigured as fault:
        end_service(fault)
    except Exception as error:
        if refused := refusal(error):
            end_service(refused)
        elif is_outage(error):
            log.warning("put off by an outage", error=type(error).__name__)
        else:
            log.exception("background work failed")


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[None, None, object]) -> None:
        task = asyncio.create_task(_logged(work))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def repeat(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def forever() -> None:
            while True:
                await _logged(work())
                await asyncio.sleep(seconds)

        self.start(forever())

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
