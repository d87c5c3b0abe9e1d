"""The model's server. Only the settings choose it, and its key and the caller's never cross."""

import httpx
from pydantic import HttpUrl, SecretStr
from starlette.datastructures import Headers

from scrubjay.candidates import REDACTED
from scrubjay.local import LOOPBACK
from scrubjay.openai_api import key_headers, route_url
from scrubjay_gateway.proxy.errors import UpstreamFailed

TIMEOUT = httpx.Timeout(600, connect=10)
# A list of what may pass, since some gateways let a header choose the host or the account that they call.
SENT_ON = frozenset(
    {
        *("accept", "accept-language", "user-agent", "idempotency-key", "traceparent", "tracestate"),
        *("openai-beta", "anthropic-beta", "http-referer", "x-title", "x-client-request-id"),
    }
)
# These describe the upstream's connection or site, and would be taken for the gateway's.
NOT_SENT_BACK = (
    *(b"connection", b"keep-alive", b"transfer-encoding", b"te", b"trailer", b"upgrade", b"proxy-"),
    *(b"content-length", b"content-encoding", b"date", b"server", b"set-cookie", b"alt-svc"),
    *(b"strict-transport-security", b"access-control-", b"x-scrubjay-"),
)


class Upstream:
    def __init__(self, url: HttpUrl, api_key: SecretStr | None) -> None:
        self._url = httpx.URL(str(url))
        self._key = api_key.get_secret_value().encode() if api_key else b""
        self._headers = key_headers(self._url, api_key) | {"Accept-Encoding": "identity"}
        # A connection is held for a whole reply, so a limit would make one chat wait for another.
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=32, keepalive_expiry=30)
        self._http = httpx.AsyncClient(timeout=TIMEOUT, limits=limits, trust_env=self._url.host not in LOOPBACK)

    async def aclose(self) -> None:
        await self._http.aclose()

    def request(self, path: str, given: Headers, body: bytes | None = None) -> httpx.Request:
        """Built apart from the client, which would add the cookies that other callers' replies had set."""
        headers = [(name, value) for name, value in given.raw if name.decode() in SENT_ON]
        own = self._headers | ({"Content-Type": "application/json"} if body else {})
        headers += [(name.encode(), value.encode()) for name, value in own.items()]
        return httpx.Request("POST" if body else "GET", route_url(self._url, path), headers=headers, content=body)

    async def send(self, request: httpx.Request) -> httpx.Response:
        """Returns once the headers are in. The caller closes it."""
        response = await self._http.send(request, stream=True)
        if response.is_redirect:
            await response.aclose()
            # A client that followed it would take its Scrubjay key there.
            raise UpstreamFailed(
                "SCRUBJAY_PROXY_URL answered with a redirect. Set it to the address that it points to."
            )
        return response

    def headers_of(self, response: httpx.Response) -> list[tuple[bytes, bytes]]:
        """Those that the caller gets. `X-Request-ID` is the gateway's own."""
        headers = ((name.lower(), value) for name, value in response.headers.raw)
        return [
            (b"x-upstream-request-id" if name == b"x-request-id" else name, self.without_key(value))
            for name, value in headers
            if not name.startswith(NOT_SENT_BACK)
        ]

    def without_key(self, data: bytes, *, is_error: bool = False) -> bytes:
        """Servers quote a key that they refuse. A stand-in such as `ollama` is an ordinary word anywhere else."""
        is_secret = len(self._key) >= (8 if is_error else 16)
        return data.replace(self._key, REDACTED.encode()) if is_secret else data
