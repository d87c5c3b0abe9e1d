"""How the CLI and the client find the stack that `scrubjay up` runs in a home."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError

from scrubjay.settings import Settings

KEY_FILE = "api_key"
RUNNING_FILE = "running.json"
LOOPBACK = {"127.0.0.1", "::1", "localhost"}


class Running(BaseModel):
    """What a stack writes into its home while it serves."""

    pid: int
    url: str
    namespace: str
    api_key: str = Field(repr=False)
    mongo_url: str = Field(repr=False)
    amqp_url: str = Field(repr=False)


def running(home: Path) -> Running | None:
    try:
        found = Running.model_validate_json((home / RUNNING_FILE).read_bytes())
        os.kill(found.pid, 0)  # A stack that was killed leaves its file behind, and a power cut may leave it empty.
    except (OSError, ValidationError):
        return None
    return found


def gateway_url(settings: Settings) -> str:
    """Where this machine reaches a gateway that listens as `settings` say."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


def connection(settings: Settings) -> tuple[str, str | None]:
    """The URL and key to call: those that are set, else the local stack's. The home's key goes to no other server."""
    stack = running(settings.home)
    local_url = stack.url if stack else gateway_url(settings)
    url = settings.url or local_url
    if settings.api_key:
        return url, settings.api_key.get_secret_value()
    if _server(url) != _server(local_url):
        return url, None
    if stack:
        return url, stack.api_key
    key_file = settings.home / KEY_FILE
    return url, key_file.read_text().strip() if key_file.exists() else None


def _server(url: str) -> tuple[str | None, int | None]:
    parts = urlsplit(url)
    return "localhost" if parts.hostname in LOOPBACK else parts.hostname, parts.port
