"""What the client does when the network misbehaves. The real gateway is in tests/e2e/client."""

import asyncio
import inspect
import io
import json

import httpx
import pytest

from scrubjay import AsyncClient, Client, ScrubjayError, StillPending, Unavailable
from scrubjay.client import call

ACCEPTED = httpx.Response(202, json={"conversation_id": "c", "message_ids": ["m"], "stored": 1})


def problem(status):
    return httpx.Response(status, json={"title": "No", "status": status, "detail": "The cause."})


@pytest.fixture(params=[Client, AsyncClient])
def script(request, monkeypatch):
    """`script(*answers)` gives a function that makes a call by name, and the requests that were sent."""
    monkeypatch.setattr(call, "LONGEST_PAUSE", 0)

    def scripted(*answers, url="http://localhost"):
        sent = []

        def answer(request):
            outcome = answers[min(len(sent), len(answers) - 1)]
            sent.append(request)
            if isinstance(outcome, Exception):
                raise outcome
            return httpx.Response(outcome.status_code, headers=outcome.headers, content=outcome.content)

        client = request.param(url, "key", transport=httpx.MockTransport(answer))

        def make(name, *args, **options):
            result = getattr(client, name)(*args, **options)
            return asyncio.run(result) if inspect.iscoroutine(result) else result

        return make, sent

    return scripted


def test_add_is_retried_under_one_key(script):
    make, sent = script(httpx.ReadTimeout(""), problem(503), problem(429), ACCEPTED)
    assert make("add", "ana", "Hi").stored == 1
    make("add", "ana", "Hi")
    keys = [request.headers["Idempotency-Key"] for request in sent]
    assert len(set(keys[:4])) == 1
    assert keys[4] != keys[0]


@pytest.mark.parametrize(
    ("answer", "attempts"),
    [(httpx.ReadTimeout(""), 1), (problem(503), 1), (httpx.ConnectError(""), 4), (problem(429), 4)],
)
def test_a_boost_is_sent_again_only_if_it_had_no_effect(script, answer, attempts):
    make, sent = script(answer)
    with pytest.raises(Unavailable):
        make("boost", "m")
    assert len(sent) == attempts


def test_a_refusal_carries_its_detail_and_is_not_retried(script):
    make, sent = script(problem(404))
    with pytest.raises(ScrubjayError) as caught:
        make("get", "m")
    assert (caught.value.status, caught.value.detail, len(sent)) == (404, "The cause.", 1)


@pytest.mark.parametrize("answer", [httpx.ConnectError(""), problem(503), httpx.Response(200, text="<html>")])
def test_context_fails_open_on_an_outage(script, answer):
    make, sent = script(answer)
    block = make("context", "ana", fail_open=True)
    assert (block.text, block.warnings, len(sent)) == ("", ["Scrubjay is unavailable"], 1)
    with pytest.raises(Unavailable):
        make("context", "ana")


def test_add_fails_open_on_an_outage(script, caplog):
    make, sent = script(problem(503))
    accepted = make("add", "ana", "Hello", fail_open=True)
    assert (accepted.stored, accepted.warnings, len(sent)) == (0, ["Scrubjay is unavailable"], 1)
    assert "without memory" in caplog.text


@pytest.mark.parametrize("messages", [("user", "Hi"), [("user", "Hi")], (("human", "Hi"),), ("user", ["Hi"])])
def test_add_takes_pairs(script, messages):
    make, sent = script(ACCEPTED)
    make("add", "ana", messages)
    assert json.loads(sent[0].content)["messages"] == [{"role": "user", "content": "Hi"}]


def test_failing_open_does_not_hide_a_wrong_key(script):
    make, _ = script(problem(401))
    with pytest.raises(ScrubjayError, match="The cause"):
        make("context", "ana", fail_open=True)


def test_a_fact_that_is_only_accepted_says_so(script):
    make, _ = script(ACCEPTED)
    with pytest.raises(StillPending):
        make("remember", "ana", "Is tall")


def test_a_misspelt_option_or_an_empty_id_is_refused_unsent(script):
    make, sent = script(ACCEPTED)
    with pytest.raises(ScrubjayError, match="topk"):
        make("search", "ana", "x", topk=3)
    with pytest.raises(ScrubjayError, match="at least 1"):
        make("delete_user", "")
    assert not sent


@pytest.mark.parametrize(
    ("message", "cause"),
    [({"timestamp": "yesterday"}, "timestamp: must be an ISO 8601"), ({"content": "caf\udce9"}, "is not UTF-8")],
)
def test_a_bad_field_is_named_with_its_cause(script, message, cause):
    make, _ = script(ACCEPTED)
    with pytest.raises(ScrubjayError, match=cause):
        make("add", "ana", {"role": "user", "content": "Hi"} | message)


def test_a_redirect_is_named_and_not_followed(script):
    make, sent = script(httpx.Response(308, headers={"Location": "https://localhost/"}))
    with pytest.raises(ScrubjayError, match="points to: https://localhost/"):
        make("get", "m")
    assert len(sent) == 1


@pytest.mark.parametrize("url", ["http://localhost/jay", "http://localhost/jay/", "http://localhost/jay/api/v1/"])
def test_the_address_may_have_a_path(script, url):
    make, sent = script(ACCEPTED, url=url)
    make("add", "ana", "Hi")
    assert sent[0].url == "http://localhost/jay/api/v1/messages"


def test_tool_results_and_images_stay_on_this_machine(script):
    make, sent = script(ACCEPTED)
    parts = [{"type": "image_url", "image_url": "private"}, {"type": "text", "text": "Look"}]
    make("add", "ana", [{"role": "tool", "content": "private"}, {"role": "user", "content": parts}])
    assert json.loads(sent[0].content)["messages"] == [{"role": "tool"}, {"role": "user", "content": "Look"}]


@pytest.mark.parametrize("content", [b"", b'{"kind": "header"}\n', b'{"kind": "header"}\n{"kind": "trai'])
def test_an_export_that_broke_off_is_an_error(script, content):
    make, _ = script(httpx.Response(200, content=content))
    with pytest.raises(ScrubjayError, match="broke off"):
        make("export_user", "ana", io.BytesIO())
