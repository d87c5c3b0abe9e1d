"""The fixtures for pytest."""

from collections.abc import Iterator
from typing import Any

import pytest

from scrubjay.client import Client
from scrubjay.testing import Stack, new_tenant, temporary_stack


@pytest.fixture(scope="session")
def scrubjay_settings() -> dict[str, Any]:
    """Override it to change the stack's settings."""
    return {}


@pytest.fixture(scope="session")
def scrubjay_stack(scrubjay_settings: dict[str, Any]) -> Iterator[Stack]:
    """Started once, by the first test that needs it."""
    with temporary_stack(**scrubjay_settings) as stack:
        yield stack


@pytest.fixture
def scrubjay_client(scrubjay_stack: Stack, monkeypatch: pytest.MonkeyPatch) -> Iterator[Client]:
    """A client of an empty tenant. The environment names that too, so any `Client()` made in the test reaches it."""
    monkeypatch.setenv("SCRUBJAY_URL", scrubjay_stack.url)
    monkeypatch.setenv("SCRUBJAY_API_KEY", new_tenant(scrubjay_stack))
    with Client() as client:
        yield client
