"""Long-term memory for chat assistants."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scrubjay.client import AsyncClient, Client, ScrubjayError, StillPending, Unavailable

__all__ = ["AsyncClient", "Client", "ScrubjayError", "StillPending", "Unavailable"]


def __getattr__(name: str) -> object:
    """Load the client on first use, so that `scrubjay --help` and the services don't pay for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module("scrubjay.client"), name)
