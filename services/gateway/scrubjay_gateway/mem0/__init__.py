"""mem0's hosted API, so that `mem0.MemoryClient(api_key=…, host=…)` works unchanged."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends

from scrubjay_gateway.body import blaming_the_body
from scrubjay_gateway.mem0 import reading, unserved, writing


async def _as_bad_request() -> AsyncIterator[None]:
    """The routes build Scrubjay's own requests from what was sent, so their limits are the caller's to hear of."""
    with blaming_the_body():
        yield


router = APIRouter(dependencies=[Depends(_as_bad_request)])
router.include_router(reading.router)
router.include_router(writing.router)
router.include_router(unserved.router)
