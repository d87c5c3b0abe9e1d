import json
import secrets

import pytest
from typer.testing import CliRunner

from scrubjay import Client
from scrubjay.cli.app import app


@pytest.fixture
def client(stack, api, monkeypatch):
    """A client on a tenant of its own, which the environment names too."""
    key = api.post("/keys", json={"tenant": secrets.token_hex(6)}).raise_for_status().json()["key"]
    monkeypatch.setenv("SCRUBJAY_URL", stack.url)
    monkeypatch.setenv("SCRUBJAY_API_KEY", key)
    monkeypatch.delenv("SCRUBJAY_USER", raising=False)
    with Client() as client:
        yield client


@pytest.fixture
def cli(client):
    """Runs a command and checks its exit code. Gives the parsed output of `--json`, else all of the text."""

    def run(*args, code=0, input=None):
        result = CliRunner().invoke(app, list(map(str, args)), input=input, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return json.loads(result.stdout) if "--json" in args else result.output

    return run
