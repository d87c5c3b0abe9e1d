"""Probes and metrics."""

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from scrubjay.faults import Forbidden
from scrubjay.schemas.admin import Readiness
from scrubjay_gateway import metrics
from scrubjay_gateway.auth import TheStore, authenticate
from scrubjay_store.facade import DEFAULT_TENANT

router = APIRouter(tags=["Health"])
KEYLESS: dict[str, object] = {"security": []}


@router.get("/healthz", openapi_extra=KEYLESS)
async def alive() -> dict[str, bool]:
    """The gateway is running."""
    return {"alive": True}


@router.get("/readyz", responses={503: {"model": Readiness}}, openapi_extra=KEYLESS)
async def ready(response: Response, store: TheStore, pipeline: bool = False) -> Readiness:
    """This gateway can accept and recall. With `pipeline`, the broker and both workers are well too."""
    readiness = await store.health.readiness(pipeline=pipeline)
    response.status_code = 200 if readiness.ready else 503
    return readiness


@router.get("/metrics", response_class=Response)
async def scrape(request: Request, store: TheStore) -> Response:
    """For Prometheus. They span tenants, so this needs an unbound key of the default one."""
    access = await authenticate(request)
    access.to_administer()
    if access.tenant != DEFAULT_TENANT:
        raise Forbidden("This needs a key of the default tenant.")
    return Response(await metrics.scrape(store), media_type=CONTENT_TYPE_LATEST)
