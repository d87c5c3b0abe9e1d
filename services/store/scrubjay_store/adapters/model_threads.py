"""Runs a model off the event loop."""

import asyncio
from collections.abc import Callable, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Input = TypeVar("Input", bound=Hashable)
Output = TypeVar("Output")

THREADS = 2


class ModelThreads:
    """A call queues only `at_once` inputs for each thread, so a live message never waits for a whole import."""

    def __init__(self, name: str, at_once: int = 1) -> None:
        self._threads, self._at_once = ThreadPoolExecutor(THREADS, thread_name_prefix=name), at_once

    async def map(self, model: Callable[[Input], Output], inputs: Iterable[Input]) -> dict[Input, Output]:
        waiting = iter(dict.fromkeys(inputs))
        found: dict[Input, Output] = {}

        def run(some: list[Input]) -> dict[Input, Output]:
            return {one: model(one) for one in some}

        async def take_turns() -> None:
            while some := list(islice(waiting, self._at_once)):
                found.update(await asyncio.get_running_loop().run_in_executor(self._threads, run, some))

        await asyncio.gather(*(take_turns() for _ in range(THREADS)))
        return found
