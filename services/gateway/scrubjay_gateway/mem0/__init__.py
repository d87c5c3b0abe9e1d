"""mem0's hosted API, so that its clients for Python and JavaScript work unchanged."""

from collections.abc import AsyncIterator

from fastapi import APIRouter, Depends

from scrubjay_gateway.body import blaming_the_body
from scrubjay_gateway.mem0 import erasing, older_routes, reading, unserved, writing


async def _as_bad_request() -> AsyncIterator[None]:
    """The routes build Scrubjay's own requests from what was sent, so their limits are the caller's to hear of."""
    with blaming_the_body():
        yield


router = APIRouter(dependencies=[Depends(_as_bad_request)])
for routes in (reading, writing, erasing, older_routes, unserved):
    router.include_router(routes.router)
