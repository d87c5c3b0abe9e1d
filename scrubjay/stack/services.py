"""The three services, each a Python process that reads its settings from the environment."""

import os
import sys

import httpx
from pydantic import SecretStr

from scrubjay.settings import Settings
from scrubjay.stack.supervisor import Supervisor


def start(supervisor: Supervisor, service: str, settings: Settings) -> None:
    supervisor.start(service, [sys.executable, "-m", f"scrubjay_{service}"], environment(settings))


def environment(settings: Settings) -> dict[str, str]:
    """This process's environment, with `settings` in place of its own `SCRUBJAY_*` variables."""
    inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith("SCRUBJAY_")}
    ours = {f"SCRUBJAY_{name.upper()}": _text(value) for name, value in settings if value is not None}
    # Without a safe path, a file in the working folder could shadow a module.
    return inherited | ours | {"PYTHONSAFEPATH": "1"}


def obstacle(url: str, key: str) -> str | None:
    """Why the gateway at `url` is not ready to take a message all the way through, if it is not."""
    try:
        with httpx.Client(base_url=url, headers={"X-API-Key": key}, trust_env=False, verify=False) as gateway:
            # The key tells our gateway from another that won the port at the same moment.
            replies = [gateway.get(path) for path in ("/readyz?pipeline=true", "/api/v1/keys/self")]
    except httpx.TransportError:
        return "the gateway does not answer"
    return next((reply.text for reply in replies if not reply.is_success), None)


def _text(value: object) -> str:
    if isinstance(value, SecretStr):
        return value.get_secret_value()
    return ",".join(value) if isinstance(value, list) else str(value)
