"""The calls with which a person finds, understands and corrects what is remembered."""

from concurrent.futures import ThreadPoolExecutor

from tests.e2e.caller import ok, reply, turn


def dispute(me, *days):
    return me.teach(*(turn(f"The launch is on {day}.", name=f"Speaker {day}") for day in days))


def settle(me, memory, **body):
    return me.api.post(f"/memories/{memory['id']}/settle", json=body)


def test_of_two_callers_who_keep_opposite_sides_one_is_refused(me):
    sides = dispute(me, "Monday", "Friday")
    with ThreadPoolExecutor() as pool:
        won, lost = sorted(pool.map(lambda side: settle(me, side), sides), key=lambda reply: reply.status_code)
    assert (won.status_code, lost.status_code) == (200, 409)
    assert me.facts() == [won.json()["kept"]["fact"]]
    assert me.facts(mode="archived") == [memory["fact"] for memory in won.json()["archived"]]


def test_settling_archives_every_rival_but_none_that_the_caller_has_not_seen(me):
    monday, _ = dispute(me, "Monday", "Friday")
    dispute(me, "Sunday")
    assert settle(me, monday, version=monday["version"]).status_code == 409
    assert len(ok(settle(me, monday))["archived"]) == 2
    assert [(memory["fact"], memory["standing"]) for memory in me.memories()] == [(monday["fact"], "stated")]


def test_a_read_only_key_settles_nothing(me):
    monday, _ = dispute(me, "Monday", "Friday")
    key = {"X-API-Key": ok(me.api.post("/keys", json={"read_only": True}))["key"]}
    assert me.api.post(f"/memories/{monday['id']}/settle", json={}, headers=key).status_code == 403


def test_one_status_is_listed_alone_and_labels_are_counted(me):
    me.remember("Tabs", key="indent", project="atlas", tags=["style"])
    me.remember("Spaces", key="indent", project="atlas", tags=["style"])
    me.remember("Has a cold", tags=["health"], expires_at="2020-01-01")
    me.remember("Plans a party", tags=["secret"], scope="agent", agent_id="planner")
    assert (me.facts(mode="archived"), me.facts(mode="superseded")) == (["Has a cold"], ["Tabs"])
    assert me.recalled("cold", mode="archived") == ["Has a cold"]
    labels = me.get("/labels")
    assert (labels["tags"]["style"], labels["projects"], labels["keys"]) == (2, {"atlas": 2}, {"indent": 2})
    assert "secret" not in labels["tags"]


def test_a_memory_moves_to_another_key_or_project_for_good(me):
    me.remember("Prefers dark colours", key="theme")
    light = me.edit(me.remember("Bevorzugt helle Farben"), key="theme")
    assert me.facts() == me.facts(key="theme") == ["Bevorzugt helle Farben"]
    assert me.edit(light, key=None)["key"] is None
    assert len(me.facts()) == 2

    [home] = me.teach("I live in Accra.", project="atlas")
    assert me.edit(home, project="birch")["id"] == home["id"]
    me.job("/train")
    assert [memory["project"] for memory in me.memories() if "Accra" in memory["fact"]] == ["birch"]
    assert me.outcomes("I moved to Vigo.", project="birch") == ["supersedes"]
    me.erase(home)
    me.job("/train")
    assert "Accra" not in me.export()


def test_pages_of_a_search_and_of_an_entitys_file_skip_and_repeat_nothing(me):
    me.say(*(f"Is locker {number} in the hall free?" for number in range(130)), extract=False)
    pages = [me.search("locker in the hall", top_k=40, page=page)["messages"] for page in range(1, 6)]
    assert [len(page) for page in pages] == [40, 40, 40, 10, 0]
    assert len({message["id"] for page in pages for message in page}) == 130

    me.say("Tomas Berg works at Halcyon Robotics.", "Tomas Berg lives in Ghent.", "Tomas Berg likes chess.")
    whole = me.file("Tomas Berg")
    files = [ok(me.api.get(f"/entities/{whole['id']}", params={"limit": 2, "page": page})) for page in (1, 2)]
    assert len(whole["memories"]) == 3
    for part in ("memories", "relations"):
        assert files[0][part] + files[1][part] == whole[part]


def test_a_stored_message_says_what_it_left_and_why(me):
    me.say(reply("Where do you live?"), turn("In Riga.", id=".."), turn("What time is it?", id=2), conversation_id="c")
    answer = {"conversation_id": "c", "message_id": ".."}
    [message] = me.get("/messages", results=True, **answer)["items"]
    [result] = message["results"]
    assert (result["outcome"], result["memory"]["claim"]["object"]) == ("new", "Riga")
    [decision] = me.post("/messages/explain", **answer)["decisions"]
    assert (decision["text"], decision["kept"]) == (result["memory"]["fact"], True)
    assert [d["kept"] for d in me.post("/messages/explain", conversation_id="c", message_id=2)["decisions"]] == [False]

    me.erase(result["memory"])
    assert me.get("/messages", results=True, **answer)["items"][0]["results"] == []
