"""The chat proxy, as far as `scrubjay chat` uses it. Applications call it with an OpenAI client."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import httpx

from scrubjay.client.connection import http_options
from scrubjay.client.errors import ScrubjayError, reaching, refusal
from scrubjay.schemas.shapes import text_of

# A local model may take minutes to load.
TIMEOUT = 600


class Completions:
    def __init__(self) -> None:
        self._http = httpx.Client(**http_options(None, None, TIMEOUT))

    def close(self) -> None:
        self._http.close()

    def models(self) -> list[str]:
        with self._answer("GET", "/v1/models") as response:
            return [model["id"] for model in json.loads(response.read())["data"] or ()]

    def stream(self, model: str, messages: Sequence[Mapping[str, str]], headers: Mapping[str, str]) -> Iterator[str]:
        """The reply, piece by piece."""
        body = {"model": model, "messages": messages, "stream": True}
        encoded = {name: value.encode() for name, value in headers.items()}
        with self._answer("POST", "/v1/chat/completions", json=body, headers=encoded) as response:
            # `iter_lines` would also split at the separators that JSON leaves as they are, such as U+2028.
            for line in _lines(response.iter_bytes()):
                field, _, data = line.partition(b":")
                if field != b"data" or data.strip() in (b"", b"[DONE]"):
                    continue
                if (event := json.loads(data)).get("error"):
                    raise ScrubjayError(_message_in(event))
                for choice in event.get("choices") or ():
                    yield text_of(choice.get("delta", {}).get("content"))

    @contextmanager
    def _answer(self, method: str, path: str, **options: Any) -> Iterator[httpx.Response]:
        with reaching(self._http.base_url), self._http.stream(method, path, **options) as response:
            try:
                if response.is_success:
                    yield response
                    return
            except (ValueError, LookupError, TypeError, AttributeError):
                raise ScrubjayError("The server at SCRUBJAY_PROXY_URL does not answer in OpenAI's format.") from None
            response.read()
            error = refusal(response)
            error.detail = f"The model's server answered {response.status_code}. Does SCRUBJAY_PROXY_URL end in /v1?"
            with suppress(ValueError, LookupError, TypeError):
                error.detail = _message_in(response.json())
            raise error


def _message_in(body: dict[str, Any]) -> str:
    return str(body["error"]["message"] if isinstance(body["error"], dict) else body["error"])


def _lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines
    yield rest
