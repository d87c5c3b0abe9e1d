import asyncio
import json
from contextlib import aclosing

import pytest
from pydantic import SecretStr

from scrubjay.faults import Unavailable
from scrubjay.schemas.memories import Write
from scrubjay.schemas.messages import NewMessage
from scrubjay.schemas.recall import Context
from scrubjay_gateway.proxy import recorder
from scrubjay_gateway.proxy.prompt import Prompt
from scrubjay_gateway.proxy.reply import Reply
from scrubjay_gateway.proxy.spool import Spool
from tests.e2e.caller import reply, turn
from tests.fake_model import event

CONTEXT = Context(text="SD", stable="S", dynamic="D", memory_ids=[])
IMAGE = {"type": "image_url", "image_url": {"url": "data:,"}}
HI, DONE = event({"content": "Hi"}), b"data: [DONE]\n\n"


def prompt(*messages):
    return Prompt.of(json.dumps({"messages": messages}).encode())


def text(words):
    return {"type": "text", "text": words}


@pytest.mark.parametrize(
    ("messages", "history", "new"),
    [
        ([turn("a"), turn("b")], "", "ab"),
        ([turn("a"), reply("b"), turn("s", "system"), turn([text("c"), IMAGE])], "ab", "c"),
        ([turn("a"), reply(None, tool_calls=[{}]), turn("t", "tool")], "a", ""),
        ([turn("a"), reply("The start of an answer")], "", "a"),
        ([turn("a"), reply({"unknown": "shape"}), 7, turn("b")], "a", "b"),
        ([turn("<scrubjay-recall>\nx\n</scrubjay-recall>\na")], "", "a"),
        ([turn([IMAGE])], "", ""),
        ([], "", ""),
    ],
)
def test_what_is_new_in_a_call(messages, history, new):
    read = prompt(*messages)
    assert ["".join(each.content for each in turns) for turns in (read.history(6), read.new_turns())] == [history, new]


@pytest.mark.parametrize(
    ("messages", "inline", "sent"),
    [
        ([turn("a")], False, [turn("S", "system"), turn("D", "system"), turn("a")]),
        ([turn("r", "developer")], False, [turn("r", "developer"), turn("SD", "developer")]),
        ([turn("a")], True, [turn("S", "system"), turn("D\n\na")]),
        (
            [turn([text("r")], "system"), turn("a"), reply("b"), turn([IMAGE], name="Ana")],
            True,
            [turn([text("r"), text("S")], "system"), turn("a"), reply("b"), turn([text("D"), IMAGE], name="Ana")],
        ),
        ([turn(1, "system"), turn(2)], True, [turn("SD", "system"), turn(1, "system"), turn(2)]),
    ],
)
def test_where_the_block_goes(messages, inline, sent):
    assert json.loads(prompt(*messages).with_context(CONTEXT, inline=inline))["messages"] == sent


@pytest.mark.parametrize(
    ("events", "whole"),
    [
        ([HI, DONE], "Hi"),
        ([HI, event({}, "length")], "Hi"),
        ([b": keep-alive\r\n\r\n", HI.replace(b"\n", b"\r\n").replace(b"data: ", b"data:"), DONE], "Hi"),
        (
            [event({"reasoning_content": "Hm"}), event({"content": [text("Hi")]}), b'data: {"choices": []}\n', DONE],
            "Hi",
        ),
        ([HI, event({"content": "Yo"}, "stop").replace(b'"index": 0', b'"index": 1')], ""),
        ([HI], ""),
        ([HI, event({}, "error"), DONE], ""),
        ([HI, b'event: error\ndata: {"message": "No"}\n\n', DONE], ""),
        ([HI, b'data: {"choi\n\n', DONE], ""),
    ],
)
def test_a_reply_counts_only_when_it_is_whole(events, whole):
    read = Reply()
    read.read_events(b"".join(events))
    assert read.text == whole


def test_what_waits_when_the_gateway_stops_is_stored_after_its_next_start(tmp_path, monkeypatch):
    write, said = Write(user_id="ana"), [NewMessage(role="user", content="I keep bees.", timestamp="2025-01-01")]
    exchanges, stored = [recorder.Exchange("key", "default", write, [], said, [text]) for text in "ab"], []

    async def in_an_outage(_self, _exchange):
        raise Unavailable

    async def after_it(_self, exchange):
        stored.append(exchange)

    async def run(attempt, new):
        monkeypatch.setattr(recorder.Recorder, "_attempt", attempt)
        async with aclosing(recorder.Recorder(None, Spool(tmp_path, SecretStr("operator")))) as one:
            one.resume()
            list(map(one.record, new))

    with monkeypatch.context() as patch:
        patch.setattr(recorder, "CLOSING_SECONDS", 0.01)
        asyncio.run(run(in_an_outage, exchanges[:1]))
        asyncio.run(run(in_an_outage, exchanges[1:]))
    [file] = tmp_path.iterdir()
    assert b"bees" not in file.read_bytes()
    asyncio.run(run(after_it, []))
    assert ([(one.id, one.write, one.new[0].content) for one in stored], list(tmp_path.iterdir())) == (
        [(one.id, write, "I keep bees.") for one in exchanges],
        [],
    )
