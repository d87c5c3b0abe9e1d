import json
import re
from datetime import datetime
from pathlib import Path

import pytest
from pymongo import MongoClient

from scrubjay.stack import StackError, running
from tests.e2e.caller import Caller, ok, reply, turn
from tests.stacks import api_client, database, eventually

CHAT = [turn("I live in Accra. I like plums.", id="1"), reply("Noted.", id="2"), turn("I like kale.", id="3")]


def live_a_life(me):
    me.say(*CHAT, conversation_id="c")
    me.say("I moved to Vigo.", "I keep geese.", "My friend Ada works at Fernhill Mill.", conversation_id="d")
    me.say("I like figs.", scope="agent", agent_id="cook")
    me.edit(me.memory("plums"), importance_score=0.2, fact="I like ripe plums", metadata={"a.b": 1})
    me.erase(me.memory("geese"))
    me.try_call("DELETE", "/messages/3", conversation_id="c").raise_for_status()
    link = {"source": me.memory("plums")["id"], "target": me.memory("Vigo")["id"]}
    me.api.post("/links", json=link).raise_for_status()
    me.settle()


def everything(me):
    lists = [
        me.get("/memories", mode="history", all_scopes=True),
        me.get("/messages"),
        me.get("/changes"),
        me.get("/graph"),
    ]
    return lists, [memory["id"] for memory in me.search("fruit")["memories"]]


def load(me, text):
    return me.api.post("/import", params={"user_id": me.user}, content=text)


def test_a_user_survives_the_round_trip_exactly(me):
    live_a_life(me)
    before, exported = everything(me), me.export()
    assert load(me, exported).status_code == 409
    me.api.delete(f"/users/{me.user}")
    assert load(me, "\ufeff" + exported.replace("\n", "\r\n\r\n")).status_code == 200
    assert (everything(me), sorted(me.export().splitlines())) == (before, sorted(exported.splitlines()))
    assert me.say(*CHAT, conversation_id="c")["stored"] == 0
    assert me.outcomes(turn("I keep geese.", timestamp="2024-01-01"), "I moved to Pune.") == ["supersedes"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: lines[:-1], "truncated"),
        (lambda lines: [*lines[:2], lines[2][:40]], "Line 3"),
        (lambda lines: lines[:2] + lines[3:], "missing"),
        (lambda lines: lines + lines, "more follows"),
        (lambda lines: [json.dumps(json.loads(lines[0]) | {"version": 99}), *lines[1:]], "Upgrade"),
        (lambda lines: [], "truncated"),
    ],
)
def test_a_damaged_or_newer_file_changes_nothing(me, other, damage, cause):
    me.remember("Likes plums")
    refused = load(other, "\n".join(damage(me.export().splitlines())))
    assert (refused.status_code, cause in refused.json()["detail"]) == (422, True)
    assert load(other, me.export()).status_code == 200


def test_format_1_opens_whole(me):
    """Never write this fixture again: every release must read it as it is."""
    load(me, (Path(__file__).parent / "format-1.jsonl").read_bytes()).raise_for_status()
    assert me.facts(mode="history", all_scopes=True) == [
        "I like figs",
        "I like ripe plums",
        "I live in Accra",
        "I moved to Vigo",
        "My friend Ada works at Fernhill Mill",
    ]
    assert (me.memory("plums")["pinned"], me.memory("plums")["metadata"]) == (True, {"a.b": 1})
    assert me.say(*CHAT, conversation_id="c")["stored"] == 0
    assert me.outcomes(turn("I keep geese.", timestamp="2024-01-01"), "I moved to Pune.") == ["supersedes"]


@pytest.fixture(scope="module")
def spare_stack(another_stack):
    with another_stack() as started:
        yield started


def lose_database(stack):
    with database(stack) as db:
        for name in {*db.list_collection_names()} - {"meta", "leases"}:
            db[name].delete_many({})


@pytest.fixture
def spare(spare_stack):
    """A client of an installation that has no users and no erasure log."""
    lose_database(spare_stack)
    (spare_stack.settings.home / "erasures.jsonl").unlink(missing_ok=True)
    with api_client(spare_stack) as api:
        yield api


def test_a_backup_restores_into_an_empty_installation(me, spare):
    live_a_life(me)
    key = me.api.post("/keys", json={"user_id": me.user}).json()["key"]
    me.api.patch(f"/agents/{me.user}/tune", json={"top_k": 3})
    me.set_policy(never_store=["politics"])
    strict = {"X-API-Key": me.api.post("/keys", json={"tenant": f"strict-{me.user}"}).json()["key"]}
    ok(me.api.put("/policy", json={"paused": True}, headers=strict))
    backup = me.api.get("/backup").raise_for_status().content
    assert spare.post("/restore", content=backup[:-30]).status_code == 422
    assert [spare.post("/restore", content=backup).status_code for _ in range(2)] == [200, 409]
    assert spare.get(f"/agents/{me.user}/tune").json()["top_k"] == 3
    assert spare.post("/memories", json={"user_id": "new", "fact": "Skis"}, headers=strict).status_code == 422
    assert Caller(spare, me.user).get("/policy")["never_store"] == ["politics"]
    spare.headers["X-API-Key"] = key
    assert everything(Caller(spare, me.user)) == everything(me)


@pytest.mark.parametrize("log", ["in the home", "exported", "another home's"])
def test_a_backup_brings_back_nothing_that_was_erased_since(spare, spare_stack, log):
    ana, bo = Caller(spare, "ana"), Caller(spare, "bob")
    ana.say("I like plums. I'm allergic to medlars.", reply("No medlars, then."), conversation_id="a")
    ana.say(turn("I keep geese.", id="1"), turn("I breed newts.", name="Cy"), "I like kale.", conversation_id="b")
    ana.say("I live in Accra.", conversation_id="gone")
    bo.say("I play the oboe.")
    revoked, kept = (ok(spare.post("/keys", json={})) for _ in range(2))
    backup = spare.get("/backup").content

    ana.erase(ana.memory("medlars"))
    ok(ana.try_call("DELETE", "/messages/1", conversation_id="b"))
    ok(ana.try_call("DELETE", "/messages", speaker="Cy"))
    ok(ana.try_call("DELETE", "/conversations/gone"))
    ok(spare.delete("/users/bob"))
    ok(spare.delete(f"/keys/{revoked['id']}"))
    ana.settle()
    expected = ana.texts(), ana.facts(mode="history")

    in_home = spare_stack.settings.home / "erasures.jsonl"
    given = spare.get("/erasures").content if log == "exported" else in_home.read_bytes()
    assert not re.search(rb'"ana"|"bob"|medlar|geese|"gone"|"Cy"', given)
    lose_database(spare_stack)
    if log != "in the home":
        in_home.unlink()
        assert spare.post("/erasures", content=given[:-9]).status_code == 422
        ok(spare.post("/erasures", content=given))
    counts = ok(spare.post("/restore", content=backup))["counts"]
    assert (counts["erased_user"], counts["revoked_key"]) == (1, 1)
    assert (ana.texts(), ana.facts(mode="history")) == expected
    assert not re.search("medlar|geese|newts|Accra|oboe", spare.get("/backup").text)
    assert [spare.get("/users", headers={"X-API-Key": key["key"]}).status_code for key in (revoked, kept)] == [401, 200]


def test_a_restore_repeats_later_policies_and_requests_to_forget_everything(spare, spare_stack):
    ana, bo = Caller(spare, "ana"), Caller(spare, "bob")
    kept, later = ({"name": word, "words": [word]} for word in ("heron", "osprey"))
    ana.say("I keep geese.")
    bo.set_policy(never_store=["politics", kept], paused=True)
    backup = spare.get("/backup").content

    bo.set_policy(never_store=[kept, later, "finance"], paused=False)
    ok(spare.put("/policy", json={"never_store": ["religion"]}))
    ana.say("Never store my health data.", "Delete my data.", conversation_id="chat-of-ana")
    assert not re.search('ana"|heron|osprey|health', (spare_stack.settings.home / "erasures.jsonl").read_text())
    lose_database(spare_stack)

    assert ok(spare.post("/restore", content=backup))["counts"]["lost_category"] == 1
    assert (ana.facts(), ana.facts(mode="history")) == ([], ["I keep geese"])
    assert "geese" not in ana.context("Which geese do I keep?")["text"]
    anas, bos = ana.get("/policy"), bo.get("/policy")
    assert (anas["never_store"], anas["tenant"]["never_store"]) == (["health"], ["religion"])
    assert (bos["never_store"], bos["paused"]) == ([kept | {"examples": []}, "finance"], False)


def test_what_was_said_after_an_erasure_is_restored(spare, spare_stack):
    ana, bo = Caller(spare, "ana"), Caller(spare, "bob")
    ana.erase(ana.teach("I like plums.")[0])
    ana.say("I like plums.")
    bo.say("I play the oboe.")
    ok(load(twin := Caller(spare, "twin"), bo.export()))
    ok(spare.delete("/users/bob"))
    bo.say("I play the harp.")
    backup = spare.get("/backup").content
    lose_database(spare_stack)
    ok(spare.post("/restore", content=backup))
    assert (ana.facts(), bo.facts(), twin.facts()) == (["I like plums"], ["I play the harp"], ["I play the oboe"])


def test_a_fact_stays_erased_though_the_backup_has_its_message_unread(spare, spare_stack):
    ana = Caller(spare, "ana")
    ana.say("I keep geese. I like kale.", extract=False)
    backup = spare.get("/backup").content
    ana.job("/train")
    ana.erase(ana.memory("geese"))
    ana.settle()
    lose_database(spare_stack)
    ok(spare.post("/restore", content=backup))
    assert ana.texts() == ["[erased] I like kale."]
    ana.job("/train")
    assert ana.facts() == ["I like kale"]


def test_a_user_whose_restore_was_cut_short_is_unreadable_until_the_log_is_applied(spare, spare_stack):
    ana = Caller(spare, "ana")
    ana.say("I keep geese. I like kale.")
    backup = spare.get("/backup").content
    ana.erase(ana.memory("geese"))
    log = spare.get("/erasures").content
    lose_database(spare_stack)
    (spare_stack.settings.home / "erasures.jsonl").unlink()
    ok(spare.post("/restore", content=backup))
    with database(spare_stack) as db:
        db.erasures.insert_many([as_stored(line["record"]) for line in map(json.loads, log.splitlines()[1:-1])])
        db.spaces.update_many({}, {"$set": {"awaits_erasures": True}})
    # The gateway's own upkeep may have been by already.
    listed = ana.try_call("GET", "/memories")
    assert listed.status_code == 503 or (listed.is_success and "geese" not in listed.text)
    posted = ana.try_say("Hello", wait=False)
    assert posted.status_code == 503 or ana.try_call("GET", "/memories").is_success
    ok(spare.post("/erasures", content=log))
    assert ana.facts() == ["I like kale"]


def as_stored(entry):
    return entry | {"_id": entry["id"], "at": datetime.fromisoformat(entry["at"])}


def test_a_log_that_is_given_late_is_applied_to_what_is_stored(me, spare):
    me.say("I keep geese. I like kale.")
    user = me.export()
    me.erase(me.memory("geese"))
    # A restore of this user alone, since the shared stack's backup is large.
    opening, closing = '{"kind":"backup","format":"scrubjay","version":2}', '{"kind":"end","counts":{"header":1}}'
    ok(spare.post("/restore", content=f"{opening}\n{user}{closing}"))
    assert Caller(spare, me.user).facts() == ["I keep geese", "I like kale"]
    ok(spare.post("/erasures", content=me.api.get("/erasures").content))
    assert Caller(spare, me.user).facts() == ["I like kale"]


@pytest.mark.parametrize(("stored", "fix"), [({"version": 99}, "Upgrade Scrubjay"), ({"model": "older"}, "--rebuild")])
def test_another_format_or_model_stops_the_start(fresh_settings, stored, fix):
    with fresh_settings() as settings, MongoClient(settings.mongo_url.get_secret_value()) as mongo:
        mongo[settings.namespace].meta.insert_one(
            {"_id": "format", "version": 1, "model": settings.embedding_model} | stored
        )
        with pytest.raises(StackError, match=fix), running(settings, ["gateway"]):
            pass


def test_a_rebuild_replaces_another_models_vectors(me, stack, another_stack):
    me.say("I like plums.")
    with MongoClient(stack.settings.mongo_url.get_secret_value()) as mongo:
        db = mongo[stack.settings.namespace]
        mine = {"space": db.spaces.find_one({"user_id": me.user})["space"]}
        kinds = (db.messages, db.statements, db.memories)
        for collection in kinds:
            collection.update_many(mine, {"$set": {"embedding.model": "older"}})
        db.meta.update_one({"_id": "format"}, {"$set": {"model": "older"}})
        with another_stack(["store"], namespace=stack.settings.namespace, rebuild=True):
            eventually(lambda: db.meta.find_one({"model": {"$ne": "older"}, "_id": "format", "rebuilding": None}))
        assert not any(collection.find_one({"embedding.model": "older"}) for collection in kinds)
    assert me.search("fruit")["memories"][0]["fact"] == "I like plums"
