"""Where a client connects, and with which key."""

import ssl
from functools import cache
from typing import Any

import httpx

from scrubjay import local
from scrubjay.client.call import API
from scrubjay.client.errors import ScrubjayError
from scrubjay.settings import Settings

# Reading the certificates takes 20 ms, and MCP connects anew for each call.
_tls = cache(httpx.create_ssl_context)


def http_options(url: str | None, api_key: str | None, timeout: float) -> dict[str, Any]:
    given: dict[str, Any] = {name: value for name, value in {"url": url, "api_key": api_key}.items() if value}
    try:
        url, api_key = local.connection(Settings(**given))
        address = httpx.URL(url.rstrip("/").removesuffix(API))
    except (ValueError, httpx.InvalidURL) as error:
        raise ScrubjayError(f"Can't tell where to connect: {error}") from None
    if address.scheme not in ("http", "https"):
        raise ScrubjayError("The URL must start with http:// or https://")
    if api_key is None:
        raise ScrubjayError(f"No key for {url}. Start Scrubjay here with `scrubjay up`, or set SCRUBJAY_API_KEY.")
    if not api_key.isascii() or not api_key.strip().isprintable():
        raise ScrubjayError("The key holds characters that no key has")
    # HTTP_PROXY must not be handed the local key and chats.
    trust_env = address.host not in local.LOOPBACK
    return {
        "base_url": address,
        "headers": {"X-API-Key": api_key.strip()},
        "timeout": httpx.Timeout(timeout, connect=min(timeout, 5)),
        "trust_env": trust_env,
        # Plain HTTP needs no certificates, so it gets a context that trusts none.
        "verify": _tls(trust_env=trust_env) if address.scheme == "https" else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
    }
