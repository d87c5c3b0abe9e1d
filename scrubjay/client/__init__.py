"""The Python client. `api` describes each call once; `Client` and `AsyncClient` only send them."""

from scrubjay.client.clients import AsyncClient, Client
from scrubjay.client.errors import ScrubjayError, StillPending, Unavailable

__all__ = ["AsyncClient", "Client", "ScrubjayError", "StillPending", "Unavailable"]
