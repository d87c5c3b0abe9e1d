import asyncio
import itertools
import threading
import time
from contextlib import suppress
from email.utils import formatdate

import numpy as np
import pytest

from scrubjay.faults import Invalid, Misconfigured
from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding import EndpointDown, load_embedder, load_reranker, remote, vectors
from tests.openai_server import bag_of_words, chat_reply, openai_server


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(remote, "RETRY_SECONDS", 0)
    with openai_server() as started:
        yield started


def embedder_at(url):
    return load_embedder(Settings(embedding_url=url, embedding_model="bag", embedding_api_key="key-1"))


def reranker_at(url):
    return load_reranker(Settings(rerank_url=url, rerank_model="judge"))


async def test_each_text_gets_its_own_unit_vector(server):
    texts = [f"fact number {number}" for number in range(70)]
    embeddings = await embedder_at(server.url).facts(texts)
    for text, embedding in zip(texts, embeddings, strict=True):
        expected = np.array(bag_of_words(text))
        assert vectors(embedding)[0] == pytest.approx(expected / np.linalg.norm(expected), abs=1e-3)
    assert {(path, key, body["model"]) for path, key, body in server.requests} == {
        ("/v1/embeddings", "Bearer key-1", "bag")
    }


@pytest.mark.parametrize(
    ("status", "reply"),
    [
        (503, None),
        (500, None),
        (400, [{"error": {"message": "API key not valid"}}]),
        (429, None),
        (401, {"error": "key-1 is wrong"}),
        (200, {"data": []}),
        (200, {"data": [{"index": 0, "embedding": [0, 0]}]}),
        (200, {"data": [{"index": 0, "embedding": "my words"}]}),
    ],
)
@pytest.mark.parametrize(("call", "words"), [("query", "my words"), ("facts", ["my words", "more"])])
async def test_a_broken_endpoint_is_an_outage_that_quotes_nothing(server, status, reply, call, words):
    server.status, server.reply = status, reply
    with pytest.raises(EndpointDown) as raised:
        await getattr(embedder_at(server.url), call)(words)
    assert "key-1" not in str(raised.value)
    assert "my words" not in str(raised.value)


async def test_a_stopped_endpoint_is_an_outage():
    with openai_server() as server:
        embedder = embedder_at(server.url)
    with pytest.raises(EndpointDown, match="did not answer"):
        await embedder.query("tea")


@pytest.mark.parametrize("status", [400, 413, 500, 502])
async def test_a_text_that_alone_always_fails_is_not_waited_for(server, status):
    server.status = lambda body: status if "poison" in body["input"] else 200
    embedder = embedder_at(server.url)
    with pytest.raises(Invalid, match=f"{status} for this text"):
        await embedder.facts(["tea", "poison", "figs"])
    assert len(await embedder.facts(["tea", "figs"])) == 2


@pytest.mark.parametrize("pattern", [[500, 200], [500, 200, 200], [500, 500, 200, 200], [500] * 5 + [200] * 50])
async def test_an_endpoint_that_fails_now_and_then_blames_no_text(server, pattern):
    statuses = itertools.cycle(pattern)
    server.status = lambda _: next(statuses)
    embedder, done = embedder_at(server.url), 0
    for number in range(12):
        with suppress(EndpointDown):
            done += len(await embedder.facts([f"fact {number}"]))
    assert done


async def test_a_batch_that_is_too_large_is_split(server):
    server.status = lambda body: 413 if len(body["input"]) > 10 else 200
    assert len(await embedder_at(server.url).facts([f"fact {number}" for number in range(40)])) == 40


@pytest.mark.parametrize("as_date", [False, True])
@pytest.mark.parametrize("status", [429, 503])
async def test_nothing_is_sent_during_the_pause_that_the_endpoint_asks_for(server, status, as_date):
    server.status, server.retry_after = status, formatdate(time.time() + 600, usegmt=True) if as_date else "600"
    embedder = embedder_at(server.url)
    for _ in range(3):
        with pytest.raises(EndpointDown):
            await embedder.facts(["tea"])
    assert len(server.requests) == 1


async def test_under_a_rate_limit_each_try_goes_on_where_the_last_one_stopped(server):
    statuses = itertools.cycle([200, 429])
    server.status = lambda _: next(statuses)
    embedder, texts = embedder_at(server.url), [f"fact {number}" for number in range(3 * remote.BATCH)]
    for _ in range(2):
        with pytest.raises(EndpointDown):
            await embedder.facts(texts)
    resumed = await embedder.facts(texts)
    server.status = 200
    assert resumed == await embedder.facts(texts)


async def test_a_search_does_without_a_model_that_is_loading_and_lets_it_load(server, monkeypatch):
    monkeypatch.setattr(remote, "QUERY_SECONDS", 0)
    loaded = threading.Event()
    server.status = lambda _: loaded.wait(60) and 200
    embedder = embedder_at(server.url)
    write = asyncio.create_task(embedder.facts(["figs"]))
    with pytest.raises(EndpointDown, match="in time"):
        await embedder.query("tea")
    loaded.set()
    assert len(await write) == len(await embedder._backend._overdue) == 1


async def test_the_first_vector_needs_no_index(server):
    server.reply = {"data": [{"index": 1, "embedding": [0, 1]}, {"embedding": [1, 0]}]}
    found = await embedder_at(server.url).facts(["tea", "figs"])
    assert [vectors(embedding).tolist() for embedding in found] == [[[1, 0]], [[0, 1]]]


async def test_an_azure_url_keeps_its_query_and_gets_its_header(server):
    await embedder_at(f"{server.url}?api-version=2024-10-21").facts(["tea"])
    assert server.requests[0][0] == "/v1/embeddings?api-version=2024-10-21"
    assert server.headers["api-key"] == "key-1"


async def test_a_chat_model_rates_each_text(server):
    assert await reranker_at(server.url).scores("drinks", ["I ski", 'I like tea"}', "I row"]) == [0.1, 1.0, 0.1]


@pytest.mark.parametrize("content", ["Sure!", '{"scores": {"0": 3}}', '{"scores": {"0": 3, "1": 99}}'])
async def test_ratings_that_make_no_sense_are_an_outage(server, content):
    server.reply = chat_reply(content)
    with pytest.raises(EndpointDown, match="did not rate"):
        await reranker_at(server.url).scores("drinks", ["I ski", "I row"])


def test_an_endpoint_needs_its_model_named(server):
    with pytest.raises(Misconfigured, match="SCRUBJAY_EMBEDDING_MODEL"):
        load_embedder(Settings(embedding_url=server.url))
    with pytest.raises(Misconfigured, match="SCRUBJAY_RERANK_MODEL"):
        load_reranker(Settings(rerank_url=server.url))
