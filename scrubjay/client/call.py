"""One HTTP call as a value: what to send, when to send it again, and how to read the answer."""

import json
import logging
from dataclasses import dataclass, field
from functools import cache
from typing import IO, Any, Generic, TypeVar, cast
from urllib.parse import quote

import httpx
import tenacity
from pydantic import TypeAdapter, ValidationError

from scrubjay.client.errors import ScrubjayError, StillPending, Unavailable, describe, refusal, validating
from scrubjay.schemas.common import Id, Request
from scrubjay.schemas.memories import Result

T = TypeVar("T")
API = "/api/v1"
LONGEST_PAUSE = 30.0
PATIENT = httpx.Timeout(None, connect=10)
"""For a call that is answered when the whole of the data has been handled, however much that is."""
_backoff = tenacity.wait_random_exponential(multiplier=0.5, max=LONGEST_PAUSE)
_log = logging.getLogger("scrubjay")


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


class _PathId(Request):
    id: Id


def segment(id: str) -> str:
    """An id as one segment of a path. Dots are escaped too, or `..` would climb out of it."""
    with validating():
        return quote(_PathId(id=id).id, safe="").replace(".", "%2E")


def _pause(state: tenacity.RetryCallState) -> float:
    asked = getattr(state.outcome and state.outcome.exception(), "retry_after", None)
    return min(asked or _backoff(state), LONGEST_PAUSE)


@dataclass
class Download:
    """Copies JSON Lines to a file, and knows whether they came to their end."""

    file: IO[bytes]
    last_kind: str
    _tail: bytes = b""

    def write(self, chunk: bytes) -> None:
        self.file.write(chunk)
        self._tail = (self._tail + chunk)[-(2**16) :]

    def last_line(self) -> bytes:
        line = self._tail.rstrip().rpartition(b"\n")[2]
        try:
            if json.loads(line)["kind"] == self.last_kind:
                return line
        except (ValueError, KeyError, TypeError):
            pass
        raise ScrubjayError("The download broke off before its last line")


@dataclass
class Call(Generic[T]):
    method: str
    path: str
    reply: type[T]
    query: dict[str, Any] = field(default_factory=dict)
    body: dict[str, Any] | None = None
    read_only: bool = False
    idempotency_key: str | None = None
    timeout: float | httpx.Timeout | None = None
    """In place of the client's."""
    fallback: T | None = None
    """The answer during an outage."""
    upload: IO[bytes] | None = None
    download: Download | None = None

    def request(self, http: httpx.Client | httpx.AsyncClient, content: Any = None) -> httpx.Request:
        headers = {"Idempotency-Key": self.idempotency_key} if self.idempotency_key else {}
        if self.upload:
            headers["Content-Type"] = "application/x-ndjson"
        # Given a whole URL and no empty query, httpx parses it once and not three times.
        return http.build_request(
            self.method,
            f"{str(http.base_url).rstrip('/')}{'' if self.path == '/readyz' else API}{self.path}",
            params={name: value for name, value in self.query.items() if value is not None} or None,
            json=self.body,
            content=content,
            headers=headers,
            timeout=self.timeout or http.timeout,
        )

    def retrying(self, attempts: int) -> dict[str, Any]:
        """Tenacity's arguments. A call that may have taken effect is sent again only if that changes nothing."""
        repeatable = self.method == "GET" or self.read_only or self.idempotency_key is not None
        once = self.upload or self.download or self.fallback
        return {
            "retry": tenacity.retry_if_exception(lambda e: isinstance(e, Unavailable) and (repeatable or e.untouched)),
            "stop": tenacity.stop_after_attempt(1 if once else attempts),
            "wait": _pause,
            "reraise": True,
        }

    def read(self, response: httpx.Response) -> T:
        if not response.is_success and (self.path, response.status_code) != ("/readyz", 503):
            raise refusal(response)
        if self.reply is Result and response.status_code == 202:
            raise StillPending("The fact is stored, but the workers have not reached it yet", 202)
        content = self.download.last_line() if self.download else response.content
        try:
            reply: T = _adapter(cast(Any, self.reply)).validate_json(content or b"null")
        except ValidationError as error:
            detail = f"{response.url.netloc.decode()} does not answer as Scrubjay does ({describe(error)})"
            raise Unavailable(detail, response.status_code) from None
        return reply

    def fail_open(self, error: Unavailable) -> T:
        if self.fallback is None:
            raise error
        _log.warning("Going on without memory: %s", error.detail)
        return self.fallback
