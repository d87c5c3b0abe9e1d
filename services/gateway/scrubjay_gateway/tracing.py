"""Gives each request an id, a line in the log and a place in the metrics, and answers whatever it raises."""

import re
import time
import uuid
from http import HTTPMethod

import structlog
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scrubjay_gateway import metrics, problems

log = structlog.get_logger()

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_PROBES = ("/healthz", "/readyz", "/metrics")


class Tracing:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = Headers(scope=scope).get("x-request-id", "")
        request_id = given if _REQUEST_ID.fullmatch(given) else uuid.uuid4().hex
        started, status = time.perf_counter(), 0

        async def sending(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", request_id.encode())]
            await send(message)

        with structlog.contextvars.bound_contextvars(request_id=request_id):
            try:
                await self._app(scope, receive, sending)
            except ClientDisconnect:
                return None
            except Exception as error:
                if status:
                    raise
                await problems.answer(error)(scope, receive, sending)
            # The route's template, since a path or a query may hold what a user wrote.
            route, seconds = getattr(scope.get("route"), "path_format", "other"), time.perf_counter() - started
            method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
            metrics.REQUESTS.labels(method, route, status).observe(seconds)
            if route not in _PROBES:
                log.info("request", method=method, route=route, status=status, ms=round(seconds * 1_000, 1))
        return None
