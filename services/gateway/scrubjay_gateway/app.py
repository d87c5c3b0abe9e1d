"""The FastAPI application. Its store is put in `app.state.store` by whoever runs it."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Route

from scrubjay_gateway import mcp, mem0, page, problems, proxy
from scrubjay_gateway.express import Express
from scrubjay_gateway.routes import graph, health, jobs, keys, memories, messages, policy, recall, users
from scrubjay_gateway.tracing import Tracing

API = "/api/v1"


def create_app(allowed_origins: Sequence[str] = ()) -> FastAPI:
    app = FastAPI(
        title="Scrubjay",
        summary="Long-term memory for chat assistants.",
        version=version("scrubjay"),
        docs_url=None,
        redoc_url=None,
        # `DELETE /memories/` must not be sent on to another route.
        redirect_slashes=False,
        # Its records would quote invalid input.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={HTTPException: problems.handler, RequestValidationError: problems.handler},
    )
    app.add_middleware(Express, API, [*recall.router.routes, *messages.router.routes])
    app.add_middleware(Tracing)
    if allowed_origins:
        # Keys come in headers, never in cookies, so a page needs no credentials.
        app.add_middleware(
            CORSMiddleware,
            allow_origins=allowed_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["*"],
        )
    # Routes are tried in order, so the busiest come first.
    for routes in (recall, messages, memories, graph, jobs, users, policy, keys):
        app.include_router(routes.router, prefix=API)
    app.include_router(proxy.router)
    app.include_router(mem0.router)
    app.routes.append(Route("/mcp", mcp.Endpoint(allowed_origins)))
    app.include_router(health.router)
    app.include_router(page.router)
    _document_keys(app)
    return app


def _document_keys(app: FastAPI) -> None:
    """Routes check the key before FastAPI reads the body, so no dependency tells the document about it."""
    plain = app.openapi

    def with_keys() -> dict[str, Any]:
        document = plain()
        document["components"]["securitySchemes"] = {"key": {"type": "apiKey", "in": "header", "name": "X-API-Key"}}
        return document | {"security": [{"key": []}]}

    app.openapi = with_keys  # type: ignore[method-assign]
