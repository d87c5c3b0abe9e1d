"""LangGraph's own store in memory is the reference."""

import pytest
from langgraph.store.memory import InMemoryStore

from scrubjay import ScrubjayError
from scrubjay.integrations.langgraph import ScrubjayStore

ANA = ("notes", "ana")
PUTS = [
    (ANA, "food", {"text": "I like pizza", "stars": 2}, ["text"]),
    (ANA, "food", {"text": "I like ramen", "stars": 3}, ["text"]),
    (ANA, "food", {"text": "I like pizza", "stars": 4, "more": 1}, ["text"]),
    (ANA, "food", {"text": "I like pizza", "stars": 5}, ["text"]),
    (ANA, "twin", {"text": "I like pizza", "stars": 1}, ["text"]),
    (ANA, "gone", {"text": "I keep bees"}, None),
    (ANA, "gone", {"text": "I keep hens"}, None),
    (ANA, "gone", None, None),
    (ANA, "never there", None, None),
    ((*ANA, "work"), "a..b/ü", {"desk": {"floor": 3, "near": ["window"]}, "stars": 0}, None),
    (("notes", "anabel"), "empty", {}, None),
    (("drafts", "ana"), "food", {"text": "I like pizza"}, False),
    (("settings",), "theme", {"dark": True}, None),
]


@pytest.fixture
def store(client):
    return ScrubjayStore(user_at=1)


def test_it_holds_what_the_reference_holds(store):
    def view(store):
        def plain(items):
            return sorted(((item.namespace, item.key, item.value) for item in items if item), key=lambda row: row[:2])

        filters = [None, {"text": "I like pizza"}, {"desk": {"near": ["window"]}}, {"stars": {"$ne": 5}}]
        listings = [{}, {"prefix": ANA}, {"prefix": ("*", "ana")}, {"suffix": ("work",)}, {"max_depth": 1, "offset": 1}]
        return [
            plain(store.get(namespace, key) for namespace, key, *_ in PUTS),
            *(plain(store.search(prefix, filter=each)) for prefix in ((), ("notes",), ANA) for each in filters),
            plain(store.search(ANA, filter={"stars": {"$gt": 0, "$lte": 4}})),
            plain(item for offset in range(4) for item in store.search(ANA, limit=1, offset=offset)),
            *(store.list_namespaces(**options) for options in listings),
        ]

    reference = InMemoryStore()
    for namespace, key, value, index in PUTS:
        for each in (store, reference):
            each.delete(namespace, key) if value is None else each.put(namespace, key, value, index)
    assert view(store) == view(reference)
    assert {item.key for item in store.search(("notes",), query="which food do I like?")[:2]} == {"food", "twin"}
    assert store.search(("drafts",), query="pizza") == []


async def test_items_are_the_users_memories(store, client):
    await store.aput(ANA, "home", {"text": "I live in Porto"})
    await store.aput(ANA, "pet", {"text": "I keep bees"})
    assert "Porto" in client.context("ana").text
    client.add("ana", "I keep bees. I moved to Riga.", wait=True)
    assert "home" not in [item.key for item in await store.asearch(ANA, query="Where do I live?")]
    assert [(await store.aget(ANA, key)).value["text"] for key in ("home", "pet")] == ["I live in Porto", "I keep bees"]
    await store.aput(ANA, "home", {"text": "I live in Vigo"})
    assert [item.value for item in store.search(ANA) if item.key == "home"] == [{"text": "I live in Vigo"}]

    for key in ("home", "pet"):
        await store.adelete(ANA, key)
    assert await store.asearch(ANA) == []
    assert [message.content for message in client.messages("ana")] == ["I keep bees. I moved to Riga."]


def test_a_secret_is_refused_or_reported(store, caplog):
    with pytest.raises(ScrubjayError, match="secret"):
        store.put(ANA, "login", {"password": "hunter2-Zx81"})
    store.put(ANA, "login", {"password": "hunter2-Zx81"}, index=False)
    assert store.get(ANA, "login").value == {"password": "[redacted]"}
    assert "redacted" in caplog.text
