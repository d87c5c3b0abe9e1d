"""Merges, relations and links added by hand, and the graph under concurrent use."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.e2e.caller import Caller, ok
from tests.stacks import api_client


def merge(me, kept, joined):
    return me.api.post(f"/entities/{kept['id']}/merge", json={"entity_id": joined["id"]})


def test_a_merged_entity_takes_the_others_memories_name_and_id(me):
    me.remember("Robert lives in Ghent")
    me.remember("Bob works at Acme")
    before = me.entities()
    merged = ok(merge(me, before["Robert"], before["Bob"]))
    assert (merged["id"], merged["aliases"], merged["memory_count"]) == (before["Robert"]["id"], ["Bob"], 2)
    assert ("Robert", "works_at", "Acme") in me.edges()
    assert ok(me.api.get(f"/entities/{before['Bob']['id']}"))["id"] == merged["id"]
    assert ok(merge(me, before["Bob"], before["Robert"])) == merged
    assert me.remember("Bob plays the oboe")["entities"][0]["id"] == merged["id"]


def test_gc_merges_near_duplicates_and_no_look_alikes(me):
    same = ["University of Leeds", "Leeds University"]
    different = ["Studio 12", "Studio 14"]
    for person, employer in zip(["Maren", "Bruno", "Dana Reyes", "Diana Reyes"], same + different, strict=True):
        me.remember(f"{person} works at {employer}")

    def collect(**options):
        me.post("/maintenance/gc", wait=True, **options)
        return me.entities().keys()

    before = me.entities().keys()
    assert collect(dry_run=True) == before >= {*same, *different}
    after = collect()
    assert len(before - after) == 1
    assert before - after < set(same)
    [merged] = after & set(same)
    ok(me.api.delete(f"/entities/{me.entities()[merged]['id']}/merge"))
    assert collect() == before


def test_a_relation_is_added_once_and_goes_with_its_evidence(me):
    me.remember("Maren lives in Ghent")
    me.remember("Bruno lives in Graz")
    evidence = me.remember("I like green tea")
    for _ in range(2):
        me.post("/relations", source="maren", type="Writes To", target="Bruno")
    me.post("/relations", source="Bruno", type="visited", target="Ghent", evidence_memory_id=evidence["id"])
    assert [edge["type"] for edge in me.file("Bruno")["relations"]] == ["visited", "writes_to", "lives_in"]
    assert me.edges()["Bruno", "visited", "Ghent"]["evidence_memory_id"] == evidence["id"]
    ok(me.api.delete(f"/memories/{evidence['id']}"))
    assert [edge["type"] for edge in me.file("Bruno")["relations"]] == ["writes_to", "lives_in"]
    ok(me.api.delete(f"/relations/{me.edges()['Maren', 'writes_to', 'Bruno']['id']}"))
    assert [edge["type"] for edge in me.file("Bruno")["relations"]] == ["lives_in"]


def test_after_gc_an_erased_entitys_relation_does_not_return_with_its_name(me):
    me.remember("Maren lives in Ghent")
    erased = me.remember("Bruno lives in Graz")
    me.post("/relations", source="Maren", type="owes", target="Bruno")
    ok(me.api.delete(f"/memories/{erased['id']}"))
    assert me.post("/maintenance/gc", wait=True)["outcomes"] == {"untied": 1}
    me.remember("Bruno works at Acme")
    assert [edge["type"] for edge in me.file("Bruno")["relations"]] == ["works_at"]


def test_a_link_is_drawn_and_searched_until_an_end_goes(me):
    tea, oboe = me.remember("I like green tea"), me.remember("Bruno plays the oboe")
    mistake = me.post("/links", source=tea["id"], target=oboe["id"], type="contradicts")
    ok(me.api.delete(f"/links/{mistake['id']}"))
    me.post("/links", source=tea["id"], target=oboe["id"], type="supports", strength=0.9)
    assert me.edges()[tea["fact"], "supports", oboe["fact"]]["strength"] == 0.9
    assert (tea["fact"], "contradicts", oboe["fact"]) not in me.edges()
    assert me.recalled("green tea") == [tea["fact"], oboe["fact"]]
    ok(me.api.delete(f"/memories/{oboe['id']}"))
    assert not [edge for edge in me.edges() if edge[1] in ("supports", "contradicts")]


@pytest.mark.parametrize(
    ("changes", "status", "field"),
    [
        ({"target": "Atlantis"}, 404, "target"),
        ({"target": "MAREN"}, 422, "target"),
        ({"type": "??"}, 422, "type"),
        ({"user_id": "nobody-yet"}, 404, "source"),
    ],
)
def test_a_bad_relation_names_its_field(me, changes, status, field):
    me.remember("Maren lives in Ghent")
    response = me.api.post(
        "/relations", json={"user_id": me.user, "source": "Maren", "type": "likes", "target": "Ghent"} | changes
    )
    assert (response.status_code, response.json()["detail"].split(":")[0]) == (status, field)


def test_no_edge_joins_two_users(me):
    other = Caller(me.api, f"{me.user}-other")
    mine, theirs = me.remember("Maren lives in Ghent"), other.remember("Maren lives in Graz")
    assert me.api.post("/links", json={"source": mine["id"], "target": theirs["id"]}).status_code == 404
    assert merge(me, me.entities()["Ghent"], other.entities()["Maren"]).status_code == 404


def test_concurrent_use_of_two_gateways_leaves_the_graph_that_a_fresh_one_loads(me, stack, another_stack):
    people = ["Maren", "Bruno", "Asha", "Wei", "Omar", "Greta"]
    cities = ["Ghent", "Graz", "Oslo", "Lille", "Porto", "Riga"]
    me.say(*(f"My friend {person} works at Acme." for person in people))
    entities = me.entities()

    def write(caller, number):
        memory = caller.remember(f"{people[number % 6]} lives in {cities[number % 5]}")
        if number % 3 == 0:
            ok(caller.api.delete(f"/memories/{memory['id']}"))

    def join(caller, number):
        # These close a ring of merges.
        ok(merge(caller, entities[people[number % 3]], entities[people[(number + 1) % 3]]))

    def read(caller, number):
        assert caller.edges()
        assert caller.post("/graph/query", start=people[number % 6], hops=3)["paths"]

    def everything(caller):
        paths = caller.post("/graph/query", start="Acme", hops=3)
        return caller.get("/graph"), caller.get("/entities"), caller.file("Acme"), paths

    def gateway():
        return another_stack(names=["gateway"], namespace=stack.settings.namespace)

    with gateway() as second, api_client(second) as api, ThreadPoolExecutor(8) as pool:
        callers = [me, Caller(api, me.user)]
        calls = [pool.submit(job, callers[number % 2], number) for number in range(12) for job in (write, join, read)]
        for call in calls:
            call.result()
    assert len(me.entities(type="person").keys() & set(people)) == 4
    with gateway() as fresh, api_client(fresh) as api:
        assert everything(Caller(api, me.user)) == everything(me)
