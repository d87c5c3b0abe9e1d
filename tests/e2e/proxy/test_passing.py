"""What reaches the model, and what comes back from it."""

import json
import threading

import httpx
import pytest
from openai import APIError, APIStatusError, OpenAI

from tests.e2e.caller import ok, reply, turn
from tests.fake_model import API_KEY, calling, event
from tests.stacks import eventually

SYSTEM = turn("You are a cook.", "system")
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 9_000_000}}


@pytest.fixture
def post(stack, key, chat_model):
    with httpx.Client(base_url=f"{stack.url}/v1", headers={"Authorization": f"Bearer {key}"}, timeout=60) as http:
        yield lambda **options: http.post("/chat/completions", **options)


def test_the_stable_part_comes_before_the_chat_and_the_rest_before_the_question(me, new_chat, chat_model):
    me.say("I'm allergic to sesame.", "I bought a red kayak last spring.", "I painted the shed green yesterday.")
    history = [SYSTEM, turn("Hello"), reply("Hi!")]
    prompts = []
    for question in ("What colour is my kayak?", "What colour did I paint the shed?"):
        new_chat().ask([*history, turn(question)], memory="read-only")
        prompts.append(chat_model.prompt)
    (system, stable, *chat, dynamic, question), second = prompts
    assert [system, *chat, question] == [*history, turn("What colour is my kayak?")]
    assert "sesame" in stable["content"]
    assert "red kayak" in dynamic["content"]
    assert second[:4] == prompts[0][:4]
    assert "shed green" in second[4]["content"]


def test_what_the_prompt_holds_is_not_recalled(me, new_chat, chat_model):
    said, question = "I bought a red kayak last spring.", turn("What colour is my kayak?")
    me.say(said)
    new_chat().ask([turn(said), reply("Nice."), question])
    assert json.dumps(chat_model.prompt).count("red kayak") == 1


def test_all_else_passes_unchanged(me, post, chat_model, stored):
    me.say("I'm allergic to sesame.")
    # Decoding and encoding again would change each of these.
    rest = '"seed":12345678901234567890123,"top_p":0.10000000000000000001,"vendor":{ "a": "\\u00e9" },"user":"x"'
    message = turn([{"type": "text", "text": "Can I eat this?"}, IMAGE])
    answer = post(content=f'{{"model":"fake",{rest},"messages":[{json.dumps(message)}]}}')
    assert answer.json()["usage"]["total_tokens"] == 7
    assert int(answer.headers["X-Scrubjay-Context"]) > 0
    assert rest.encode() in chat_model.received[-1].raw
    assert chat_model.prompt[-1] == message
    assert ["Can I eat this?", "Noted."] in stored()


@pytest.mark.parametrize("stream", [False, True])
def test_a_tool_loop(openai, chat_model, stored, stream):
    tools = [{"type": "function", "function": {"name": "weather", "parameters": {"type": "object"}}}]
    chat_model.answers.extend([calling("weather", city="Oslo"), "It snows."])
    messages = [turn("How is it in Oslo?")]
    made = openai.chat.completions.create(model="fake", messages=messages, tools=tools, stream=stream)
    [call] = (next(iter(list(made))).choices[0].delta if stream else made.choices[0].message).tool_calls
    assert json.loads(call.function.arguments) == {"city": "Oslo"}
    messages += [reply(None, tool_calls=[call.model_dump()]), turn("I live in a tool.", "tool", tool_call_id=call.id)]
    openai.chat.completions.create(model="fake", messages=messages, tools=tools)
    assert chat_model.received[-1].body["tools"] == tools
    assert chat_model.prompt[-3:] == messages
    assert stored() == [["How is it in Oslo?", "It snows."]]


def test_words_arrive_before_the_reply_is_whole(openai, chat_model, stored):
    seen = threading.Event()

    def slowly(model):
        last = event({"content": " Zürich"}, "stop")
        cut = last.index("ü".encode()) + 1
        model.begin_stream()
        model.pieces(event({"content": "In"}), last[:cut])
        seen.wait(60)
        model.pieces(last[cut:], b"data: [DONE]\n\n", b"")

    chat_model.answers.append(slowly)
    chunks = openai.chat.completions.create(model="fake", messages=[turn("Where?")], stream=True)
    assert next(chunks).choices[0].delta.content == "In"
    seen.set()
    assert [chunk.choices[0].delta.content for chunk in chunks] == [" Zürich"]
    assert stored() == [["Where?", "In Zürich"]]


@pytest.mark.parametrize("ending", ["cut", "error", "silence"])
def test_a_broken_stream_stores_no_half_reply(new_chat, chat_model, stored, ending):
    def breaking(model):
        model.begin_stream()
        model.pieces(event({"content": "Half"}))
        if ending == "cut":
            model.hang_up()
        else:
            model.pieces(
                *[b'data: {"error": {"message": "Overloaded"}}\n\n', b"data: [DONE]\n\n"] * (ending == "error"), b""
            )

    chat_model.answers.append(breaking)
    chat = new_chat()
    if ending == "silence":
        assert chat.ask([turn("Tell me a story.")], stream=True) == "Half"
    else:
        with pytest.raises(APIError, match="broke off" if ending == "cut" else "Overloaded"):
            chat.ask([turn("Tell me a story.")], stream=True)
    chat.ask([turn("Tell me a story."), reply("Half"), turn("Never mind.")])
    assert stored() == [["Tell me a story.", "Never mind.", "Noted."]]


def test_the_model_is_stopped_when_the_caller_leaves(openai, chat_model, stored):
    stopped = []

    def endless(model):
        model.begin_stream()
        model.pieces(event({"content": "Once"}))
        stopped.append(model.rfile.read(1) == b"")

    chat_model.answers.append(endless)
    with openai.chat.completions.create(model="fake", messages=[turn("Tell me a story.")], stream=True) as chunks:
        next(chunks)
    assert eventually(lambda: stopped) == [True]
    assert stored() == [["Tell me a story."]]


@pytest.mark.parametrize("stream", [False, True])
def test_the_models_errors_pass_through(new_chat, chat_model, stored, stream):
    error = {"message": "Slow down", "type": "rate_limit", "code": "tokens"}
    chat_model.answers.append(lambda model: model.whole(429, {"error": error}, Retry_After="7", X_Request_ID="r1"))
    with pytest.raises(APIStatusError) as raised:
        new_chat().say("I keep bees.", stream)
    headers = raised.value.response.headers
    assert (raised.value.status_code, raised.value.body) == (429, error)
    assert (headers["Retry-After"], headers["X-Upstream-Request-ID"]) == ("7", "r1")
    assert stored() == []


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(lambda model: model.hang_up(), "broke off"), (lambda model: model.whole(307, {}, Location="/v2"), "redirect")],
)
def test_no_answer_is_a_bad_gateway(post, chat_model, answer, cause):
    chat_model.answers.append(answer)
    refused = post(json={"messages": [turn("Hello")]})
    assert refused.status_code == 502
    assert cause in refused.json()["error"]["message"]


def test_neither_key_reaches_the_other_side(post, key, chat_model):
    quoting = {"error": {"message": f"Wrong key {API_KEY}"}}
    chat_model.answers.append(lambda model: model.whole(401, quoting, X_Echo=API_KEY, Set_Cookie="account=1"))
    headers = {"X-API-Key": key, "api-key": key, "Cookie": f"key={key}", "X-Scrubjay-Project": "p", "OpenAI-Beta": "b"}
    refused = post(json={"messages": [turn("Hello")]}, headers=headers, params={"key": key})
    assert refused.status_code == 401
    assert API_KEY not in f"{refused.text}{refused.headers.raw}"
    assert not refused.cookies
    post(json={"messages": [turn("Hello")]}, headers=headers)
    for received in chat_model.received:
        sent = {name.lower(): value for name, value in received.headers.items()}
        assert key not in repr(received)
        assert (sent["authorization"], sent["openai-beta"]) == (f"Bearer {API_KEY}", "b")
        assert sent.keys().isdisjoint({"cookie", "x-scrubjay-project"})


def test_models(stack, openai, key, chat_model):
    assert [model.id for model in openai.models.list()] == ["fake"]
    assert openai.models.retrieve("acme/fake:8b").id == "fake"
    assert httpx.get(f"{stack.url}/v1/models/%2E%2E/files", headers={"X-API-Key": key}).status_code == 404
    assert httpx.get(f"{stack.url}/v1/models").status_code == 401
    assert [received.path for received in chat_model.received] == ["/v1/models", "/v1/models/acme/fake:8b"]


def test_other_routes_say_what_is_served(openai):
    with pytest.raises(APIStatusError, match="only Chat Completions"):
        openai.responses.create(model="fake", input="Hello")


def test_the_user_is_the_keys_else_the_headers_else_the_bodys(stack, api, user, key, chat_model):
    def chat(key, **options):
        with OpenAI(base_url=f"{stack.url}/v1", api_key=key) as openai:
            openai.chat.completions.create(model="fake", messages=[turn("Hello")], user=f"{user}-body", **options)

    header = {"extra_headers": {"X-Scrubjay-User": f"{user}-header"}}
    chat(key, **header), chat(stack.api_key, **header), chat(stack.api_key)
    for name in (user, f"{user}-header", f"{user}-body"):
        assert eventually(lambda name=name: ok(api.get("/messages", params={"user_id": name}))["total"]) == 2


@pytest.mark.parametrize(
    ("headers", "body", "status", "cause"),
    [
        ({"Authorization": "Bearer wrong"}, '{"messages": []}', 401, "not known"),
        ({}, '{"messages": []}', 422, "X-Scrubjay-User"),
        ({}, '{"messages": [], "user": {}}', 422, "user: must be a string"),
        ({}, '{"messages": [], "user": "a\\nb"}', 422, "user: must hold printable"),
        ({}, '{"messages": "Hi"}', 422, "a list of `messages`"),
        ({}, '{"messages": ' + "[" * 100_000, 422, "a list of `messages`"),
        ({}, '{"messages": [' + "0," * 1_000_001 + "0]}", 413, "commas"),
        ({"X-Scrubjay-Memory": "no"}, '{"messages": []}', 422, "'read-only'"),
        ({"X-Scrubjay-Memry": "off"}, '{"messages": []}', 422, "x-scrubjay-memry"),
    ],
    ids=range(9),
)
def test_a_bad_call_is_told_why_and_reaches_no_model(stack, post, chat_model, headers, body, status, cause):
    refused = post(content=body, headers={"Authorization": f"Bearer {stack.api_key}"} | headers)
    assert (refused.status_code, chat_model.received) == (status, [])
    assert cause in refused.json()["error"]["message"]
