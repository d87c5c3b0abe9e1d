"""How a server with OpenAI's API is addressed."""

import httpx
from pydantic import SecretStr


def route_url(base: httpx.URL, path: str) -> httpx.URL:
    """The base's query, such as Azure's `api-version`, stays."""
    return base.copy_with(path=base.path.rstrip("/") + path)


def key_headers(base: httpx.URL, api_key: SecretStr | None) -> dict[str, str]:
    if not api_key:
        return {}
    headers = {"Authorization": f"Bearer {api_key.get_secret_value()}"}
    if "api-version" in base.params:
        # An Azure deployment takes a bearer token for Entra's, and wants a key in a header of its own.
        headers["api-key"] = api_key.get_secret_value()
    return headers
