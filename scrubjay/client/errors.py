"""What a call raises."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import httpx
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from scrubjay.schemas.common import Problem

_PLAINER = {
    "datetime_from_date_parsing": "must be an ISO 8601 date or time, such as 2026-03-01T09:00, or Unix time",
    "string_unicode": "is not UTF-8",
    "extra_forbidden": "is not a field of this request",
}


class ScrubjayError(Exception):
    """`detail` names the cause. `status` is the HTTP status, or `None` if there was no answer."""

    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.status = status


class Unavailable(ScrubjayError):
    """Scrubjay is down or busy, so the same call may work later."""

    retry_after: float | None = None
    untouched = False
    """The request certainly had no effect."""


class StillPending(ScrubjayError):
    """The fact is stored, and becomes a memory when the workers reach it."""


def refusal(response: httpx.Response) -> ScrubjayError:
    status = response.status_code
    detail = f"{response.url.netloc.decode()} answered {status} {response.reason_phrase}"
    if response.has_redirect_location:  # Following it would hand the key to whatever it names.
        detail += f". Use the address that it points to: {response.headers['Location']}"
    with suppress(ValidationError):  # A proxy's error page is no problem document.
        detail = Problem.model_validate_json(response.content).detail
    if status < 500 and status != 429:
        return ScrubjayError(detail, status)
    error = Unavailable(detail, status)
    error.untouched = status == 429
    if (seconds := response.headers.get("Retry-After", "")).isdecimal():
        error.retry_after = float(seconds)
    return error


@contextmanager
def reaching(url: httpx.URL) -> Iterator[None]:
    try:
        yield
    except httpx.RequestError as cause:
        error = Unavailable(f"No answer from {url.scheme}://{url.netloc.decode()}: {str(cause) or 'timed out'}")
        error.untouched = isinstance(cause, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout)
        raise error from cause


def describe(error: ValidationError) -> str:
    """The faulty fields and what is wrong with them, without their values."""
    return "; ".join(map(_fault, error.errors()[:5]))


def _fault(error: ErrorDetails) -> str:
    # Pydantic also puts the members of a union, such as `literal['all']`, in the path.
    field = ".".join(part for part in map(str, error["loc"]) if "[" not in part and "constrained-" not in part)
    fault = _PLAINER.get(error["type"]) or error["msg"].removeprefix("Value error, ")
    return f"{field}: {fault}" if field else fault


@contextmanager
def validating() -> Iterator[None]:
    """Refuse a request as the gateway would, without sending it."""
    try:
        yield
    except ValidationError as error:
        raise ScrubjayError(describe(error), 422) from None
