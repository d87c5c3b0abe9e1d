import json
from pathlib import Path

import pytest
from pymongo import MongoClient

from scrubjay.stack import StackError, running
from tests.e2e.caller import Caller, reply, turn
from tests.stacks import api_client, eventually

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


def test_a_backup_restores_into_an_empty_installation(me, another_stack):
    live_a_life(me)
    key = me.api.post("/keys", json={"user_id": me.user}).json()["key"]
    me.api.patch(f"/agents/{me.user}/tune", json={"top_k": 3})
    backup = me.api.get("/backup").raise_for_status().content
    with another_stack() as empty, api_client(empty) as api:
        assert api.post("/restore", content=backup[:-30]).status_code == 422
        assert [api.post("/restore", content=backup).status_code for _ in range(2)] == [200, 409]
        assert api.get(f"/agents/{me.user}/tune").json()["top_k"] == 3
        api.headers["X-API-Key"] = key
        assert everything(Caller(api, me.user)) == everything(me)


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
