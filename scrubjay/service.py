"""How each of the three services starts and stops. Import it before NumPy or spaCy."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import uvloop
from pydantic import ValidationError

from scrubjay import logs
from scrubjay.faults import Misconfigured
from scrubjay.settings import Settings

# The processes share the cores, on which idle threads would spin. Libraries read these as they are imported.
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
for _variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")

GRACE_SECONDS = 10
HEARTBEAT_SECONDS = 5

Serve = Callable[[Settings, asyncio.Event], Awaitable[None]]


def run(name: str, serve: Serve, *, worker: bool = False) -> None:
    """`serve` should return soon after its event is set. Exits with 78 if starting again would not help."""
    try:
        settings = Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        _refuse(f"SCRUBJAY_{str(problem['loc'][0]).upper()}: {problem['msg']}")
    logs.configure(name, settings.log_level)
    if worker:
        # On a shared machine an import should yield to searches. Much lower, and a flood of requests would starve it.
        os.nice(4)
    # By default the event loop and a model's thread would wait up to 5 ms for each other at every step.
    # A worker's threads have more to do between turns, and nobody waits for a single one.
    sys.setswitchinterval(0.001 if worker else 0.0002)
    # By default the collector walks all that is imported or cached so often that it takes a third of a user's load.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    try:
        uvloop.run(_until_signalled(serve, settings))
    except Misconfigured as error:
        _refuse(str(error))


def _refuse(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(os.EX_CONFIG)


def _beat(file: Path) -> None:
    """From the event loop, so that the file goes stale if the loop hangs."""
    asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, _beat, file)
    file.touch()


async def _until_signalled(serve: Serve, settings: Settings) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    serving = asyncio.ensure_future(serve(settings, stop))
    faults: list[Misconfigured] = []

    def wind_down() -> None:
        stop.set()
        # Work that waits out an outage would never finish. Unacknowledged, it returns to the broker.
        loop.call_later(GRACE_SECONDS, serving.cancel)

    def end_if_misconfigured(_loop: object, context: dict[str, Any]) -> None:
        if isinstance(error := context.get("exception"), Misconfigured):
            faults.append(error)
            # As a signal, which uvicorn hears too. A worker that still waits for the broker hears nothing.
            signal.raise_signal(signal.SIGTERM)
            loop.call_later(1, serving.cancel)
        else:
            loop.default_exception_handler(context)

    loop.set_exception_handler(end_if_misconfigured)
    if settings.heartbeat_file:
        _beat(settings.heartbeat_file)
    for number in (signal.SIGINT, signal.SIGTERM):
        loop.add_signal_handler(number, wind_down)
    with suppress(asyncio.CancelledError):
        await serving
    if faults:
        raise faults[0]
