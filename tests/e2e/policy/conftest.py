import httpx
import pytest

from tests.e2e.caller import Caller, ok


@pytest.fixture
def with_key(api, user):
    """`with_key(**rights)`: a caller in a tenant of the test's own, whose policy harms no other test."""
    clients = []

    def caller(**rights):
        key = ok(api.post("/keys", json={"tenant": f"tenant-of-{user}"} | rights))["key"]
        clients.append(httpx.Client(base_url=api.base_url, headers={"X-API-Key": key}, timeout=api.timeout))
        return Caller(clients[-1], user)

    yield caller
    for client in clients:
        client.close()
