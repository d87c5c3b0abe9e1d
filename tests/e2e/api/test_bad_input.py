import json
import os
import socket
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable
from schemathesis.checks import not_a_server_error
from schemathesis.core.control import SkipTest

from tests.e2e.caller import turn

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "6"))


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"messages": [turn("x" * 100_001)]}, "messages.0.content: String should have at most 100000"),
        ({"messages": [turn("x")] * 1_001}, "messages: List should have at most 1000"),
        ({"messages": [turn(5)]}, "messages.0: `content` is neither text nor"),
        ({"messages": [turn("x"), turn("x", "customer")]}, "messages.1: the role 'customer' is neither"),
        ({"messages": [turn("x", timestamp="2999-01-01")]}, "messages.0.timestamp: is more than a day in the future"),
        ({"messages": [turn("x", timestamp="2026")]}, "messages.0.timestamp"),
        ({"messages": [turn("half \ud83d")]}, "surrogate"),
        ({"metadata": nested(9)}, "metadata: is nested more than 8 deep"),
        ({"metadata": {"a": "x" * 17_000}}, "metadata: is larger than 16 KiB"),
        ({"conversation_id": "a\0b"}, "conversation_id: must hold printable"),
        ({"conversation_id": {"$ne": ""}}, "conversation_id"),
        ({"scope": "agent"}, "needs agent_id"),
        ({"messages": [turn([""] * 1_001)]}, "at most 1,000 parts"),
        ({"messages": [turn([""] * 1_000)] * 51}, "at most 50,000 parts in all"),
        (dict.fromkeys(map(str, range(200))), "more than 100 fields"),
        ({"wiat": True}, "wiat: is not a known field"),
    ],
)
def test_a_refusal_names_its_cause_and_stores_nothing(me, change, cause):
    body = json.dumps({"user_id": me.user, "messages": [turn("I like plums.")]} | change)
    refused = me.api.post("/messages", content=body)
    assert (refused.status_code, refused.headers["content-type"], me.texts()) == (422, "application/problem+json", [])
    assert cause in refused.json()["detail"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        pytest.param(lambda: b" " * (8 * 2**20 + 1), 413, id="large"),
        pytest.param(lambda: (b" " * 2**20 for _ in range(9)), 413, id="large and chunked"),
        pytest.param(lambda: b"[" * 100_000, 422, id="deep"),
        pytest.param(lambda: b'{"user_id": "\xff"}', 422, id="not UTF-8"),
        pytest.param(lambda: b'{"user_id": "a", "query": "b", "min_score": NaN}', 422, id="NaN"),
        pytest.param(lambda: b'\xef\xbb\xbf{"user_id": "a", "query": "b"}', 200, id="BOM"),
    ],
)
def test_bodies(api, body, status):
    assert api.post("/search", content=body()).status_code == status


def test_endless_headers_are_cut_off(stack):
    with socket.create_connection((stack.settings.host, stack.settings.port), timeout=30) as connection:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nX-A: " + b"a" * 2**16)
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_nul_is_stored_and_erased_like_any_character(me):
    memory = me.remember("Likes a\0b")
    assert (memory["fact"], me.texts()) == ("Likes a\0b", ["Likes a\0b"])
    me.erase(memory)
    assert me.facts() == []


@pytest.mark.parametrize("cursor", ["x", "kQE=", "kqFhoWI=", "é"])
def test_a_made_up_cursor_is_refused(me, cursor):
    me.remember("Likes plums")
    assert {me.try_call("GET", path, cursor=cursor).status_code for path in ("/messages", "/changes")} == {422}


@pytest.mark.parametrize("mode", schemathesis.GenerationMode)
def test_no_request_gets_a_server_error(stack, api, mode):
    headers = {"X-API-Key": api.post("/keys", json={"tenant": "fuzzed"}).json()["key"]}
    operations = [
        found.ok() for found in schemathesis.openapi.from_url(f"{stack.url}/openapi.json").get_all_operations()
    ]
    assert len(operations) > 40
    for operation in operations:

        @settings(
            max_examples=EXAMPLES,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode))
        def survives(case):
            case.call_and_validate(headers=headers, checks=[not_a_server_error])

        # An operation without parameters has no wrong ones.
        with suppress(Unsatisfiable, SkipTest):
            survives()
