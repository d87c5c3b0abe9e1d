"""The parts of mem0's API that Scrubjay lacks. A bare 404 would reach the caller as "memory not found"."""

from fastapi import Request

from scrubjay.faults import Fault
from scrubjay_gateway.auth import keyed_router

router = keyed_router("mem0", include_in_schema=False)

PATHS = {
    "/api/v1/orgs/{rest:path}": "projects",
    "/api/v1/webhooks/{rest:path}": "webhooks",
    "/v1/event/{rest:path}": "events",
    "/v1/events/": "events",
    "/v1/exports/{rest:path}": "exports",
    "/v1/feedback/": "feedback",
    "/v1/summary/": "summaries",
    "/v2/profiles/{rest:path}": "profiles",
}


class Unserved(Fault):
    status = 400


async def refuse(request: Request) -> None:
    raise Unserved(f"Scrubjay does not serve mem0's {request.scope['route'].name}.")


for path, name in PATHS.items():
    router.add_api_route(path, refuse, name=name, methods=["GET", "POST", "PUT", "PATCH", "DELETE"])
router.add_api_route("/v2/entities/user/{user_id:path}/profile/", refuse, name="profiles")
