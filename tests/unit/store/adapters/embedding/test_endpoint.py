import numpy as np
import pytest

from scrubjay.faults import Invalid, Misconfigured
from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding import EmbedderDown, load_embedder, load_reranker, vectors
from tests.openai_server import bag_of_words, chat_reply, openai_server


@pytest.fixture
def server():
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
        (429, None),
        (401, {"error": "key-1 is wrong"}),
        (200, {"data": []}),
        (200, {"data": [{"index": 0, "embedding": [0, 0]}]}),
        (200, {"data": [{"index": 0, "embedding": "my words"}]}),
    ],
)
async def test_a_broken_endpoint_is_an_outage_that_quotes_nothing(server, status, reply):
    server.status, server.reply = status, reply
    with pytest.raises(EmbedderDown) as raised:
        await embedder_at(server.url).query("my words")
    assert "key-1" not in str(raised.value)
    assert "my words" not in str(raised.value)


async def test_a_stopped_endpoint_is_an_outage():
    with openai_server() as server:
        embedder = embedder_at(server.url)
    with pytest.raises(EmbedderDown, match="did not answer"):
        await embedder.query("tea")


async def test_a_refused_text_is_not_waited_for(server):
    server.status = 413
    with pytest.raises(Invalid, match="413"):
        await embedder_at(server.url).facts(["tea"])


async def test_a_chat_model_rates_each_text(server):
    assert await reranker_at(server.url).scores("drinks", ["I ski", 'I like tea"}', "I row"]) == [0.1, 1.0, 0.1]


@pytest.mark.parametrize("content", ["Sure!", '{"scores": {"0": 3}}', '{"scores": {"0": 3, "1": 99}}'])
async def test_ratings_that_make_no_sense_are_an_outage(server, content):
    server.reply = chat_reply(content)
    with pytest.raises(EmbedderDown, match="did not rate"):
        await reranker_at(server.url).scores("drinks", ["I ski", "I row"])


def test_an_endpoint_needs_its_model_named(server):
    with pytest.raises(Misconfigured, match="SCRUBJAY_EMBEDDING_MODEL"):
        load_embedder(Settings(embedding_url=server.url))
    with pytest.raises(Misconfigured, match="SCRUBJAY_RERANK_MODEL"):
        load_reranker(Settings(rerank_url=server.url))
