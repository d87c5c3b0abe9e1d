"""The graph that chat and posted facts give, with nothing added by hand."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.e2e.caller import ok


@pytest.mark.parametrize(
    ("turns", "entities", "absent", "relations"),
    [
        (
            ["My cousin Maren lives in Ghent.", "Maren works at Vlasmarkt Books."],
            {"Maren": "person", "Ghent": "place", "Vlasmarkt Books": "organization"},
            [],
            [("Maren", "lives_in", "Ghent"), ("Maren", "works_at", "Vlasmarkt Books")],
        ),
        (
            ["My friend Marta lives in Austria.", "My friend Martha lives in Australia."],
            {"Marta": "person", "Martha": "person", "Austria": "place", "Australia": "place"},
            [],
            [("Marta", "lives_in", "Austria"), ("Martha", "lives_in", "Australia")],
        ),
        (
            ["Luckily, I live in Graz. Besides, my uncle Bruno grows vines. Frankly I hate mornings."],
            {"Graz": "place", "Bruno": "person"},
            ["Luckily", "Besides", "Frankly"],
            [("I live in Graz", "involves", "Graz")],
        ),
        (
            ["Our Kafka cluster holds the order events.", "Our billing service uses Kafka."],
            {"Kafka": "technology"},
            ["Kafka cluster"],
            [("billing service", "uses", "Kafka")],
        ),
    ],
    ids=["people and places", "look-alikes", "capitals", "aliases"],
)
def test_chat_gives_typed_entities_and_relations(me, turns, entities, absent, relations):
    memories = {memory["id"] for memory in me.teach(*turns)}
    found, edges = me.entities(), me.edges()
    assert {name: found[name]["type"] for name in entities} == entities
    assert not found.keys() & set(absent)
    assert {edges[relation]["evidence_memory_id"] for relation in relations} <= memories


def test_a_posted_fact_fills_an_entitys_file(me):
    memory = me.remember("Ivan Petrov leads Engineering at Acme")
    me.remember("Ivan lives in Kazan")
    assert {entity["name"]: entity["role"] for entity in memory["entities"]} == {
        "Ivan Petrov": "subject",
        "Engineering": "mentioned",
        "Acme": "mentioned",
    }
    file = me.file("Ivan Petrov")
    assert (file["aliases"], file["memory_count"]) == (["Ivan"], 2)
    assert [memory["fact"] for memory in file["memories"]] == ["Ivan lives in Kazan", memory["fact"]]
    relations = {(edge["type"], edge["target_name"], edge["evidence"]) for edge in file["relations"]}
    assert relations >= {("leads", "Engineering", memory["fact"]), ("lives_in", "Kazan", "Ivan lives in Kazan")}
    assert list(me.entities(type="place")) == ["Kazan"]
    assert list(me.entities(q="PETR")) == ["Ivan Petrov"]
    assert [next(iter(me.entities(sort=sort))) for sort in ("name", "memories")] == ["Acme", "Ivan Petrov"]


@pytest.mark.parametrize(
    "end",
    [
        lambda me, memory: me.remember("Maren lives in Lille"),
        lambda me, memory: ok(me.api.put(f"/memories/{memory['id']}", json={"status": "archived"})),
        lambda me, memory: ok(me.api.put(f"/memories/{memory['id']}", json={"expires_at": "2020-01-01T00:00:00Z"})),
        lambda me, memory: ok(me.api.put(f"/memories/{memory['id']}", json={"fact": "Maren lives in Lille"})),
        lambda me, memory: ok(me.api.delete(f"/memories/{memory['id']}")),
    ],
    ids=["superseded", "archived", "expired", "edited", "erased"],
)
def test_an_edge_and_its_last_entity_go_with_their_evidence(me, end):
    me.remember("Maren works at Acme")
    memory = me.remember("Maren lives in Ghent")
    ghent = me.entities()["Ghent"]["id"]
    end(me, memory)
    assert "Ghent" not in me.entities()
    assert me.api.get(f"/entities/{ghent}").status_code == 404
    assert not [edge for edge in me.edges() if "Ghent" in edge]
    assert ("Maren", "works_at", "Acme") in me.edges()


def test_one_contact_across_sources_makes_one_cluster(me):
    mail = {"name": "John <john@example.com>", "recipients": ["Asha"], "content": "I love sailing."}
    [sailing] = me.teach(mail, source="gmail", conversation_id="mail")
    [bees] = me.teach(
        {"name": "John", "participants": ["Wei"], "content": "I keep bees."}, source="slack", conversation_id="chat"
    )
    apart = me.remember("Maren lives in Ghent")

    nodes = {node["label"]: node for node in me.get("/graph")["nodes"]}
    assert {label for label, node in nodes.items() if node["kind"] == "contact"} == {"John", "Asha", "Wei"}
    assert nodes[sailing["fact"]]["cluster"] == nodes[bees["fact"]]["cluster"] != nodes[apart["fact"]]["cluster"]
    edges = me.edges()
    for memory, contact, role in [
        (sailing, "Asha", "recipient"),
        (bees, "Wei", "participant"),
        (bees, "John", "sender"),
    ]:
        edge = edges[memory["fact"], "involves", contact]
        assert (edge["role"], edge["strength"]) == (role, 0.7)
    assert me.file("John")["memory_count"] == 2


def test_memories_are_linked(me):
    for fact in ("I like dark rye bread", "I like light rye bread", "I live in Riga", "I live in Oslo"):
        me.remember(fact)
    me.say({"name": "Asha", "content": "Maren lives in Ghent."}, {"name": "Wei", "content": "Maren lives in Lille."})
    me.remember("Our billing service uses Redis")
    me.remember("Our billing service uses Redis for its locks", scope="agent", agent_id="coder")
    edges = me.edges(agent_id="coder")
    assert 0.8 <= edges["I like light rye bread", "related", "I like dark rye bread"]["strength"] < 1
    assert ("I live in Oslo", "supersedes", "I live in Riga") in edges
    assert ("Maren lives in Lille", "contradicts", "Maren lives in Ghent") in edges
    assert ("Our billing service uses Redis for its locks", "supports", "Our billing service uses Redis") in edges


def test_limit_and_around_choose_the_memories(me):
    first, _, _ = map(me.remember, ("Maren lives in Ghent", "Maren works at Acme", "Bruno lives in Graz"))

    def shown(**params):
        me.edges(**params)
        return [node["label"] for node in me.get("/graph", **params)["nodes"] if node["kind"] == "memory"]

    assert shown(limit=1) == ["Bruno lives in Graz"]
    assert shown(around="maren") == ["Maren works at Acme", "Maren lives in Ghent"]
    assert shown(around=first["id"]) == ["Maren lives in Ghent", "Maren works at Acme"]
    assert me.api.get("/graph", params={"user_id": me.user, "around": "Nobody"}).status_code == 404


def test_paths_cite_their_evidence_and_mark_what_is_inferred(me):
    _, seat, region = map(me.remember, ("Ivan works at Acme", "Acme is based in Kazan", "Kazan is part of Tatarstan"))
    paths = me.post("/graph/query", start="Ivan", hops=3)["paths"]
    assert paths[-1]["entities"] == ["Ivan", "Acme", "Kazan", "Tatarstan"]
    assert paths[-1]["edges"][1]["evidence_memory_id"] == seat["id"]
    paths = me.post("/graph/query", start="Acme", hops=1, types=["located_in"])["paths"]
    edges = {edge["target_name"]: edge for path in paths for edge in path["edges"]}
    assert {name: edge["inferred"] for name, edge in edges.items()} == {"Kazan": False, "Tatarstan": True}
    assert edges["Tatarstan"]["via"] == [seat["id"], region["id"]]


def test_entities_and_edges_fade_until_boosted(me):
    memory = me.remember(
        "Our billing service uses Redis", timestamp=(datetime.now(UTC) - timedelta(days=90)).isoformat()
    )

    def strengths():
        return me.entities()["Redis"]["strength"], me.edges()["billing service", "uses", "Redis"]["strength"]

    assert strengths() == pytest.approx((0.5, 0.5), abs=0.01)
    ok(me.api.post(f"/memories/{memory['id']}/boost"))
    assert strengths() == pytest.approx((1, 1), abs=0.01)


def test_search_walks_to_what_shares_no_word_with_the_query(me):
    rule = "The Redis pool must stay under 40 connections"
    for fact in ("Redis stores the idempotency tokens", rule, "I like green tea"):
        me.remember(fact)
    assert me.recalled("idempotency tokens")[1:] == [rule]
    assert rule not in me.recalled("idempotency tokens", graph_expand=False)
    assert rule not in me.recalled("idempotency tokens", graph_max_hops=0)
    assert me.recalled("good morning") == []
    ok(me.api.patch(f"/agents/{me.user}/tune", json={"graph_expand": False}))
    assert rule not in me.recalled("idempotency tokens", agent_id=me.user)
