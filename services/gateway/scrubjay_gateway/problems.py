"""Every error as an RFC 9457 problem document."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import structlog
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from scrubjay.faults import Fault
from scrubjay.schemas.common import Problem
from scrubjay_store.facade import DOWN, is_outage

log = structlog.get_logger()

MEDIA_TYPE = "application/problem+json"
MAX_CAUSES = 5
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "2"}, 503: {"Retry-After": "2"}}

DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {
        "description": "`detail` names the cause.",
        "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
    }
    for status in ("4XX", 503)
}


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail).model_dump_json()
    return Response(body, status, headers or _HEADERS.get(status), MEDIA_TYPE)


def answer(error: Exception) -> Response:
    if isinstance(error, HTTPException) and isinstance(error.__cause__, Fault):
        # FastAPI wraps whatever is raised while it reads a body.
        error = error.__cause__
    match error:
        case Fault():
            return problem(error.status, str(error))
        case RequestValidationError():
            return problem(422, "; ".join(map(_cause, error.errors()[:MAX_CAUSES])))
        case HTTPException():
            return problem(error.status_code, f"{error.detail}.", error.headers)
    if is_outage(error):
        return problem(503, DOWN)
    log.error("request failed", exc_info=error)
    return problem(500, "The gateway failed. Its log has the trace, under this reply's X-Request-ID.")


async def handler(_request: Request, error: Exception) -> Response:
    return answer(error)


def _cause(error: dict[str, Any]) -> str:
    """Without the value, which may be huge or secret."""
    field = ".".join(str(part)[:100] for part in error["loc"][1:] or error["loc"])
    reason = (
        "is not a known field" if error["type"] == "extra_forbidden" else error["msg"].removeprefix("Value error, ")
    )
    return f"{field}: {reason}"
