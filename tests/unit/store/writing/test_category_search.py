from types import SimpleNamespace

from scrubjay_store.domain.policy import Category
from scrubjay_store.writing.policy.stored import CategorySearch
from tests.unit.store.graph.builders import memory


async def test_a_sentence_is_read_once_however_it_is_closed():
    asked = []

    async def touched(sentences, wanted):
        asked.extend(sentences := list(sentences))
        return {sentence: "health" if "gout" in sentence else None for sentence in sentences}

    search = CategorySearch(SimpleNamespace(touched=touched), (Category("health"),))
    assert await search.categories_of([memory("a", fact="I have gout"), memory("b", fact="I row")]) == [
        {"health"},
        set(),
    ]
    assert await search.categories_of([memory("c", fact="I row. I have gout!")]) == [{"health"}]
    assert sorted(asked) == ["I have gout", "I row"]
    assert search.touched_by("I have gout.") == "health"
