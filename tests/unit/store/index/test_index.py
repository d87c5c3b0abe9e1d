"""Properties of the index, on random histories with random vectors."""

import random
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from msgspec.structs import replace

from scrubjay.candidates import Claim
from scrubjay.schemas.recall import RecallOptions
from scrubjay_store.adapters.embedding import Meaning
from scrubjay_store.domain.records import Audience, Content, Embedding, Memory, Message, Origin, Source
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.index.query import read_query
from scrubjay_store.index.ranking.rank import WEIGHTS, Ranking
from scrubjay_store.index.user_index import Index
from scrubjay_store.reading.finder import Finder

NOW = datetime(2026, 6, 1, tzinfo=UTC)
WORDS = ["canoe", "lamp", "violin", "ladder", "kettle", "bench", "I", "yesterday", "what?", "B-12"]
PRIVATE = Audience("agent", "planner")
QUERY = "Did Noor get the canoe lamp B-12 last week?"
MEANING = Meaning(np.full(8, 8**-0.5, np.float32), {"canoe": np.eye(8, dtype=np.float32)[0]})


def embedding(vector, model="m"):
    return Embedding(model, 8, (np.array(vector) / np.linalg.norm(vector)).astype("<f2").tobytes())


def history(seed, size, audience=Audience(), speakers=("Imre", "Sanna")):  # noqa: B008
    rng, messages, memories = random.Random(seed), [], []
    for number in range(size):
        key, text = f"{seed}-{number}", " ".join(rng.choices(WORDS, k=rng.randint(1, 6)))
        at, vector = NOW - timedelta(days=rng.randint(0, 20)), embedding([rng.random() for _ in range(8)])
        origin = Origin(
            conversation_id=f"c{number % 3}", message_id=key, audience=audience, speaker=rng.choice(speakers)
        )
        placed = {"said_at": at, "received_at": at, "number": number // 3}
        messages.append(Message(key=key, origin=origin, role="user", text=text, embedding=vector, **placed))
        content = Content(fact=text, claim=Claim("user", "has", text), tags=(), importance=rng.random(), confidence=1)
        source = Source(statement=key, message=key, conversation_id="c", message_id=key, span=(0, 1))
        times = dict.fromkeys(("valid_from", "reinforced_at", "created_at", "updated_at"), at)
        memories.append(
            Memory(key=key, slot=key, content=content, origin=origin, sources=(source,), embedding=vector, **times)
        )
    return messages + memories


def index_of(records):
    index = Index("m")
    for record in records:
        (index.put_messages if isinstance(record, Message) else index.put_memories)([record])
    return index


def found(index, viewer=Viewer(), meaning=MEANING, wanted=None):  # noqa: B008
    ranking = Ranking(index, read_query(QUERY, index.speakers_for(viewer), NOW), viewer, NOW)
    ranking.add_meaning(meaning)
    passing = np.array([wanted is None or key in wanted for key in index.messages.keys])
    memories = ranking.memories(index.memories.active(NOW), keep=wanted and wanted.__contains__)
    return [
        [(hit.key, hit.score) for hit in measured.best(WEIGHTS[kind], 20)]
        for kind, measured in (("memories", memories), ("messages", ranking.messages(passing)))
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_arrival_and_repeats_do_not_matter(seed):
    records = history(seed, 200)
    assert found(index_of(random.Random(seed).sample(records * 2, len(records) * 2))) == found(index_of(records))


@pytest.mark.parametrize("seed", range(5))
def test_what_a_viewer_may_not_see_leaves_no_trace(seed):
    shared = history(seed, 40)
    index = index_of(history(seed + 100, 40, PRIVATE, speakers=("Noor",)) + shared)
    assert found(index) == found(index, Viewer(agent_id="other")) == found(index_of(shared))
    assert found(index, Viewer(agent_id="planner")) == found(index, Viewer(all_scopes=True)) != found(index)


@pytest.mark.parametrize("seed", range(5))
def test_what_was_dropped_or_replaced_leaves_no_trace(seed):
    records = history(seed, 60)
    gone = {record.key for record in random.Random(seed).sample(records, 20)}
    drafts = [replace(record, text="canoe canoe") for record in records if isinstance(record, Message)]
    index = index_of(drafts + records)
    index.drop_messages(gone)
    index.drop_memories(gone)
    assert found(index) == found(index_of(record for record in records if record.key not in gone))


def test_a_filter_reaches_past_the_shortlist():
    index, wanted = index_of(history(0, 600)), {"0-7", "0-300", "0-599"}
    for hits in found(index, wanted=wanted):
        assert {key for key, _ in hits} == wanted


def test_keywords_serve_without_vectors_or_with_another_models():
    records = history(0, 40)
    by_keywords = found(index_of(records), meaning=None)
    assert all(by_keywords)
    for other in (None, embedding([1] * 8, model="other")):
        assert found(index_of(replace(record, embedding=other) for record in records)) == by_keywords


def test_a_neighbour_is_another_active_visible_memory():
    memory = history(0, 1)[1]
    twin = replace(memory, key="twin")
    hidden = replace(twin, origin=replace(twin.origin, audience=PRIVATE))
    others = ([], [twin], [hidden], [replace(twin, status="archived")])
    assert [index_of([memory, *other]).has_neighbour(memory, Viewer()) for other in others] == [
        False,
        True,
        False,
        False,
    ]


def test_a_write_that_lands_while_the_query_is_embedded_is_searched():
    cached, records = CachedUser(Space.new("tenant", "ana"), "m"), history(0, 40)
    cached.put(records[40:45], records[:5], [])
    finder = Finder(cached, RecallOptions(user_id="ana"), Viewer(), NOW)
    begun = finder.begin(read_query(QUERY, (), NOW))

    cached.put(records[45:], records[5:40], [])
    cached.drop({records[40].key}, {records[0].key}, set())
    cached.space = replace(cached.space, revision=cached.space.revision + 1)

    assert finder.find(begun, MEANING, 10) == finder.find(finder.begin(begun.query), MEANING, 10)
