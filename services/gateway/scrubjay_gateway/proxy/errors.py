"""The proxy's own errors, in the shape that OpenAI's clients read."""

import json

from fastapi import Response

from scrubjay.faults import Fault
from scrubjay.schemas.common import Problem
from scrubjay_gateway import problems


class UpstreamFailed(Fault):
    status = 502


def error_body(message: str) -> bytes:
    return json.dumps({"error": {"message": message, "type": "scrubjay_error", "param": None, "code": None}}).encode()


def answer(error: Exception) -> Response:
    problem = problems.answer(error)
    headers = {name: value for name, value in problem.headers.items() if not name.startswith("content-")}
    detail = Problem.model_validate_json(bytes(problem.body)).detail
    return Response(error_body(detail), problem.status_code, headers, "application/json")
