import numpy as np
import pytest

from scrubjay.faults import Misconfigured
from scrubjay.settings import MULTILINGUAL_MODEL, Settings
from scrubjay_store.adapters.embedding import EndpointDown, load_embedder, load_reranker, vectors
from scrubjay_store.adapters.embedding.pytorch import SentenceTransformerBackend

pytestmark = pytest.mark.models

REFERENCE = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = [
    "I keep bees",
    "my sister moved to Tromsø last spring and hates the dark",
    "The billing service talks to Postgres through PgBouncer.",
    "ok 👍",
    "I keep bees",
    # Longer than the 128 tokens at which the ONNX model's own tokenizer would cut.
    "We walked along the canal and talked about the weather. " * 13 + "Then I bought a red accordion in Lyon. " * 9,
]


async def embed(texts, **settings):
    return np.concatenate([vectors(each) for each in await load_embedder(Settings(**settings)).facts(texts)])


async def test_onnx_vectors_match_the_reference():
    cosines = (await embed(TEXTS) * await embed(TEXTS, embedding_model=REFERENCE)).sum(axis=1)
    # Quantisation costs a text of two tokens the most.
    assert cosines.min() > 0.95
    assert np.delete(cosines, TEXTS.index("ok 👍")).min() > 0.98
    assert cosines.max() < 1.001


async def test_a_model_loads_from_a_folder(tmp_path):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(REFERENCE)
    model.save(str(tmp_path))
    expected = model.encode(TEXTS, normalize_embeddings=True)
    assert await embed(TEXTS, embedding_model=str(tmp_path)) == pytest.approx(expected, abs=1e-3)


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(Misconfigured, match="Could not load the model"):
        load_embedder(Settings(embedding_model=str(tmp_path)))


async def test_the_cross_encoder_prefers_the_answer():
    texts = ["My brother sells cars.", "I drive a blue Skoda.", "I like soup."]
    scores = await load_reranker(Settings()).scores("What car do I drive?", texts)
    assert 1 >= scores[1] > scores[0] > scores[2] >= 0


async def test_a_cross_encoder_that_will_not_load_is_an_outage(tmp_path):
    with pytest.raises(EndpointDown, match="Could not load the model"):
        await load_reranker(Settings(rerank_model=str(tmp_path))).scores("car", ["I drive"])


async def test_our_multilingual_graph_matches_the_reference():
    texts = [*TEXTS, "Ich züchte Bienen", "蜂を飼っています"]
    reference = await SentenceTransformerBackend(MULTILINGUAL_MODEL).embed(texts)
    assert (await embed(texts, multilingual=True) * reference).sum(axis=1).min() > 0.98
