"""Pages in browsers. The shared stack allows https://app.example."""

import httpx
import pytest
from pydantic import ValidationError

from scrubjay.settings import Settings

ALLOWED = "https://app.example"


@pytest.mark.parametrize("path", ["/api/v1/search", "/v1/chat/completions", "/mcp"])
@pytest.mark.parametrize("origin", [ALLOWED, "https://app.example.org", "null"])
def test_only_an_allowed_origin_may_call_and_read_errors(stack, origin, path):
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization,x-scrubjay-user",
    }
    preflight = httpx.options(stack.url + path, headers={"Origin": origin} | asking)
    keyless = httpx.post(stack.url + path, headers={"Origin": origin})
    assert preflight.is_success == (origin == ALLOWED)
    assert keyless.headers.get("Access-Control-Allow-Origin") == (origin if origin == ALLOWED else None)


def test_mcp_refuses_other_origins_whatever_the_key(stack):
    def status(**headers):
        ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
        usual = {"X-API-Key": stack.api_key, "Accept": "application/json, text/event-stream"}
        return httpx.post(f"{stack.url}/mcp", json=ping, headers=usual | headers, timeout=60).status_code

    assert [status(), status(Origin=ALLOWED), status(Origin=stack.url)] == [200, 200, 200]
    assert [status(Origin="null"), status(Origin="http://other.example", Host="other.example")] == [403, 403]


def test_the_setting_is_read_as_browsers_write_origins(monkeypatch):
    monkeypatch.setenv("SCRUBJAY_ALLOWED_ORIGINS", "https://App.example/, http://localhost:5173")
    assert Settings().allowed_origins == [ALLOWED, "http://localhost:5173"]
    for wrong in ("app.example", "https://app.example/chat", "https://*.example"):
        with pytest.raises(ValidationError, match="a scheme and a host"):
            Settings(allowed_origins=wrong)
