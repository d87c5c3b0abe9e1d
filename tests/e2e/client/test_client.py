import io
from datetime import UTC, datetime

import pytest

from scrubjay import AsyncClient, Client, ScrubjayError


def test_a_memory_from_first_word_to_erasure(client):
    client.add(
        "ana", {"role": "user", "content": "I live in Porto.", "timestamp": datetime(2025, 1, 5, tzinfo=UTC)}, wait=True
    )
    [result] = client.add("ana", "I moved to Ghent.", wait=True).results
    id = result.memory.id
    assert result.outcome == "supersedes"
    assert client.search("ana", "where do I live").memories[0].id == id
    assert "Ghent" in client.context("ana").text
    assert [version.fact for version in client.history(id).versions] == ["I live in Porto", "I moved to Ghent"]
    assert client.update(id, importance_score=0.5).pinned
    assert client.boost(id).importance_score > 0.5
    client.delete(id)
    with pytest.raises(ScrubjayError) as caught:
        client.get(id)
    assert caught.value.status == 404
    assert "deleted" in [change.action for change in client.changes("ana") if change.id == id]


def test_a_retry_with_the_same_key_stores_nothing(client):
    assert [client.add("ana", "Hello.", idempotency_key="k").stored for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("id", ["..", "team/9", "a?b#c %2F", "Zoë"])
def test_ids_are_taken_literally(client, id):
    client.add(id, {"role": "user", "content": "Hello.", "id": id}, conversation_id=id, wait=True)
    assert client.update_message(id, id, id, "Goodbye.").content == "Goodbye."
    assert client.get_message(id, id, id).id == id
    assert client.tune(id, top_k=3) == client.tuning(id)
    assert client.delete_conversation(id, id).messages == 1
    client.delete_user(id)
    assert list(client.users()) == []


async def test_both_clients_walk_every_page_and_stream_files(client):
    texts = [f"Line {number}." for number in range(5)]
    async with AsyncClient() as other:
        await other.add("ana", [{"role": "user", "content": text} for text in texts], wait=True)
        await other.export_user("ana", file := io.BytesIO())
        await other.import_user("ben", io.BytesIO(file.getvalue()))
        assert [message.content async for message in other.messages("ben", limit=2)] == texts
    assert [message.content for message in client.messages("ana", limit=2)] == texts


def test_a_client_acts_as_its_agent(client):
    with Client(agent_id="coach") as coach:
        id = coach.remember("ana", "Runs on Sundays", scope="agent").memory.id
        assert coach.get(id).agent_id == "coach"
    assert list(client.memories("ana")) == []
    assert [memory.id for memory in client.memories("ana", all_scopes=True)] == [id]


def test_the_graph_can_be_read_and_added_to(client):
    first, second = (client.remember("ana", fact).memory for fact in ("I work at Fjord Foods", "I live in Bergen"))
    firm, town = (next(client.entities("ana", q=name)) for name in ("Fjord", "Bergen"))
    relation = client.relate("ana", firm.id, "located_in", town.id)
    assert ["Fjord Foods", "Bergen"] in [path.entities for path in client.paths("ana", firm.id, hops=1).paths]
    link = client.link(first.id, second.id, type="supports")
    client.delete_relation(relation.id)
    client.delete_link(link.id)
    assert {"supports", "located_in"}.isdisjoint(edge.type for edge in client.graph("ana").edges)
    assert client.merge(firm.id, town.id).memory_count == 2
    client.unmerge(firm.id)
    assert client.entity(firm.id).memory_count == 1


def test_messages_can_be_listed_tried_and_deleted(client):
    assert [candidate.fact for candidate in client.extract("Hi! I love tea.").candidates] == ["I love tea"]
    accepted = client.add("ana", "I love tea.", conversation_id="c", wait=True)
    assert [conversation.id for conversation in client.conversations("ana")] == ["c"]
    assert client.retry_failed("ana").retried == 0
    client.delete_message("ana", "c", accepted.message_ids[0])
    assert client.stats("ana").memories.active == 0


async def test_the_async_client_takes_projects_and_keys_and_restores(client):
    async with AsyncClient() as memory:
        old, _ = [await memory.remember("ana", fact, key="indent", project="atlas") for fact in ("Tabs", "Spaces")]
        assert (await memory.get(old.memory.id)).ended_by.by == "key"
        assert (await memory.update(old.memory.id, status="active")).ended_by is None
        assert [message.project async for message in memory.messages("ana", project="atlas")] == ["atlas"] * 2
        assert [found async for found in memory.conversations("ana", project="birch")] == []
