import random

import numpy as np
import pytest

from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding import load_embedder, vectors
from scrubjay_store.adapters.embedding.onnx import batches
from scrubjay_store.adapters.embedding.passages import pieces


@pytest.fixture(scope="module")
def embedder():
    return load_embedder(Settings())


async def test_each_text_gets_its_own_unit_vector_whatever_its_batch(embedder):
    texts = ["I keep bees " * 90, "tea", "", "I moved to Riga", "tea", "green tea"]
    together = np.concatenate([vectors(embedding) for embedding in await embedder.facts(texts)])
    alone = np.concatenate([vectors((await embedder.facts([text]))[0]) for text in texts])
    assert (together * alone).sum(axis=1) == pytest.approx(1, abs=0.04)
    assert together[1] @ together[3] < 0.3


@pytest.mark.parametrize(
    ("lengths", "expected"),
    [
        ({"a": 5}, ["a"]),
        ({"a": 5, "b": 10, "c": 5, "d": 6}, ["bd", "ac"]),
        ({}, []),
        ({"a": 100, "b": 100, "c": 100}, ["ab", "c"]),
        ({"a": 256, "b": 256}, ["a", "b"]),
    ],
)
def test_a_batch_is_small_and_needs_little_padding(lengths, expected):
    assert ["".join(batch) for batch in batches(lengths)] == expected


async def test_a_user_is_embedded_to_the_end_and_an_assistant_by_its_opening(embedder):
    text = "The road was closed again. " * 60
    turns, _ = await embedder.messages_and_facts([("user", text), ("assistant", text)], [])
    assert [len(vectors(found)) for found in turns] == [5, 1]


async def test_a_query_has_a_vector_for_each_whole_word(embedder):
    meaning = await embedder.query("Which xylophone did Zoë sell?")
    instrument = vectors((await embedder.facts(["a percussion instrument"]))[0])[0]
    assert list(meaning.words) == ["Which", "xylophone", "did", "Zoë", "sell", "?"]
    assert max(meaning.words, key=lambda word: meaning.words[word] @ instrument) == "xylophone"


@pytest.mark.parametrize("seed", range(10))
def test_pieces_are_short_and_lose_nothing(seed):
    text = "".join(random.Random(seed).choices(["word ", "end. ", "\n", "x" * 90, "好。"], k=200))
    assert "".join(pieces(text, 60)) == text and max(map(len, pieces(text, 60))) <= 60
