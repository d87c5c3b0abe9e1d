import json

import pytest

from scrubjay.faults import Misconfigured
from scrubjay.settings import Settings
from scrubjay_store.adapters.language_model import TRIES, LanguageModel, ModelDown, Question
from tests.openai_server import chat_reply, openai_server

NOTHING = '{"facts": [], "changes": []}'


@pytest.fixture(scope="module")
def running():
    with openai_server() as server:
        yield server


@pytest.fixture
def server(running):
    running.requests, running.status, running.reply = [], 200, None
    running.chat = lambda _: chat_reply(NOTHING)
    return running


async def free(*_):
    pass


def model_at(server, meter=free):
    return LanguageModel(Settings(reader_url=server.url, reader_model="small", reader_api_key="k"), free, meter)


@pytest.mark.parametrize(
    "content",
    [
        None,
        "Sure! Here you are:",
        '{"facts": [{"quote": "tea", "fa',
        '{"facts": []}',
        "[" * 5_000,
        '{"facts": [{"quote": "tea", "fact": "\\ud800"}], "changes": []}',
        '{"facts": [], "changes": [{"quote": "tea", "memory": "an id", "verdict": "ends"}]}',
        '{"facts": [], "changes": [{"quote": "tea", "memory": true, "verdict": "ends"}]}',
        '{"facts": [], "changes": [{"quote": "tea", "memory": 1, "verdict": "forgets"}]}',
    ],
    ids=lambda content: str(content)[-30:],
)
async def test_a_message_that_only_gets_malformed_answers_is_given_up_and_paid_for(server, content):
    paid = []

    async def meter(tokens):
        paid.append(tokens.completion_tokens)

    usage = {"usage": {"prompt_tokens": 9, "completion_tokens": 2}}
    server.chat = lambda asked: chat_reply(content if asked["message"] == "tea" else NOTHING) | usage
    assert await model_at(server, meter).answer(Question("tea")) is None
    assert paid == [2] * (1 + 2 * TRIES)


@pytest.mark.parametrize(
    ("status", "reply"), [(503, None), (401, None), (400, None), (429, None), (200, {"a": 1}), (200, chat_reply("Hi"))]
)
async def test_a_failure_on_every_question_is_an_outage_and_blames_no_message(server, status, reply):
    model = model_at(server)
    server.status, server.reply = status, reply
    with pytest.raises(ModelDown):
        await model.answer(Question("tea"))
    server.status, server.reply = 200, None
    assert (await model.answer(Question("tea"))).facts == []
    assert server.requests[-1][:2] == ("/v1/chat/completions", "Bearer k")


async def test_a_passing_failure_is_tried_again(server):
    server.status = lambda _: 500 if len(server.requests) == 2 else 200
    assert (await model_at(server).answer(Question("tea"))).changes == []


async def test_a_model_that_ends_a_memory_whatever_it_is_asked_can_end_none(server):
    facts, changes = [{"quote": "tea", "fact": "I like tea"}], [{"quote": "tea", "memory": 1, "verdict": "ends"}]
    server.chat = lambda _: chat_reply(json.dumps({"facts": facts, "changes": changes}))
    model = model_at(server)
    answer = await model.answer(Question("tea", memories=("I live in Riga",)))
    assert answer.model_dump() == {"facts": facts, "changes": []}
    assert "ignored" in model.caveat


def test_the_url_needs_a_models_name(server):
    with pytest.raises(Misconfigured, match="SCRUBJAY_READER_MODEL"):
        LanguageModel(Settings(reader_url=server.url), free, free)
