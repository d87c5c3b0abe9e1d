"""An index that was stored and restored answers as one that was built, whatever is written to it afterwards."""

import random
from datetime import timedelta

import pytest
from msgspec.structs import replace

from scrubjay.candidates import Relation
from scrubjay.schemas.recall import RecallOptions
from scrubjay_store.domain.kept_words import keeps_words
from scrubjay_store.domain.records import Edit, ManualEdge, Memory, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.index.query import read_query
from scrubjay_store.reading.finder import Finder
from scrubjay_store.reading.replies import memory_view
from tests.unit.store.graph.builders import edge, mention
from tests.unit.store.index.test_index import MEANING, NOW, PRIVATE, QUERY, embedding, history

SPACE = Space.new("tenant", "ana")
NAMES = ["Noor:person", "Noor Amin:person", "Redis:technology", "Redis cache:technology", "Oslo:place", "Åre:place"]
METADATA = [{}, {"n": 1}, {"n": 1.0}, {"n": True}, {"n": 10**30}, {"n": {"deep": [None, "ü"]}}]
FILTERS = [{}, {"tag": "todo"}, {"conversation_id": "c1"}, {"mode": "history"}, *({"metadata": m} for m in METADATA)]


def varied(record, rng):
    if isinstance(record, Message):
        return replace(record, metadata=rng.choice(METADATA))
    mentions = tuple(map(mention, rng.sample(NAMES, rng.randint(0, 2))))
    content = replace(
        record.content,
        mentions=mentions,
        relations=(Relation(mentions[0].name, "uses", mentions[1].name),) if len(mentions) == 2 else (),
        tags=rng.choice([(), ("todo",), ("todo", "profile")]),
        metadata=rng.choice(METADATA),
        expires_at=rng.choice([None, None, NOW + timedelta(days=9_999)]),
    )
    return replace(record, content=content, status=rng.choice(["active", "active", "superseded"]))


def put(cached, records):
    cached.put(*([record for record in records if isinstance(record, kind)] for kind in (Memory, Message, ManualEdge)))
    return cached


def restored(cached):
    again = CachedUser(SPACE, "m")
    again.restore(memoryview(cached.dump()))
    return again


def answers(cached):
    for viewer in (Viewer(), Viewer(all_scopes=True)):
        query = read_query(QUERY, cached.index.speakers_for(viewer), NOW)
        for filters in FILTERS:
            finder = Finder(cached, RecallOptions(user_id="ana", **filters), viewer, NOW)
            memories, messages = finder.find(finder.begin(query), MEANING, 8)
            yield [(hit.score, memory_view(cached, cached.memories[hit.key], viewer, NOW)) for hit in memories]
            yield [(hit.score, cached.messages[hit.key], cached.index.memories_from(hit.key)) for hit in messages]
        view = cached.graph.view(viewer, NOW)
        yield {
            entity.name: (set(view.memory_keys(entity)), {e.name: arcs for e, arcs in view.neighbours(entity).items()})
            for entity in view.entities()
        }
    yield dict(cached.memories), dict(cached.messages), dict(cached.edges)


@pytest.mark.parametrize("seed", range(6))
def test_a_restored_index_answers_as_a_built_one(seed):
    rng = random.Random(seed)
    records = [varied(record, rng) for record in history(seed, 50) + history(seed + 100, 15, PRIVATE, ("Noor",))]
    records += [
        edge("merge", "Oslo", "Åre"),
        edge("relation", "Noor", "Oslo", "likes"),
        edge("link", f"{seed}-1", f"{seed}-2"),
    ]
    rng.shuffle(records)
    cached, kept = CachedUser(SPACE, "m"), {}
    for start in range(0, len(records), 45):
        earlier = [record for record in kept.values() if not isinstance(record, ManualEdge)]
        written = records[start : start + 45] + [varied(record, rng) for record in earlier[::4]]
        gone = {record.key for record in rng.sample(list(kept.values()), len(kept) // 10)}
        cached = put(restored(cached), written)
        cached.drop(gone, gone, gone)
        kept |= {(type(record), record.key): record for record in written}
        kept = {name: record for name, record in kept.items() if record.key not in gone}
    built = list(answers(put(CachedUser(SPACE, "m"), kept.values())))
    assert any(built[0]) and any(built[1])
    assert list(answers(restored(cached))) == list(answers(cached)) == built


MESSAGE, MEMORY = history(0, 1)
MEMORY = replace(MEMORY, content=replace(MEMORY.content, tags=("todo",), metadata={"ticket": "A7"}))


def saying(**changes):
    return {"content": replace(MEMORY.content, **changes)}


@pytest.mark.parametrize(
    ("before", "changes", "kept"),
    [
        (MESSAGE, {"status": "done", "extracted": True}, True),
        (replace(MESSAGE, embedding=None), {"embedding": MESSAGE.embedding, "searchable": True}, True),
        (MESSAGE, {"text": "[erased]"}, False),
        (MESSAGE, {"embedding": None}, False),
        (replace(MESSAGE, embedding=None, searchable=True), {"text": "[erased]"}, False),
        (MEMORY, {"status": "superseded", "version": 2}, True),
        (MEMORY, saying(tags=("todo", "profile"), confidence=0.5), True),
        (MEMORY, saying(fact="other"), False),
        (MEMORY, saying(tags=()), False),
        (MEMORY, saying(metadata={"ticket": "B8"}), False),
        (MEMORY, {"embedding": embedding([1] * 8)}, False),
        (replace(MEMORY, edits=(Edit(NOW, {}, "an earlier wording"),)), {"edits": ()}, False),
    ],
)
def test_only_a_write_that_adds_keeps_the_stored_index(before, changes, kept):
    assert keeps_words(before, replace(before, **changes)) == kept
