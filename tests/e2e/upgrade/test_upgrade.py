"""What release 0.1.0 stored opens whole, and is then repaired."""

import asyncio
import gzip
from contextlib import contextmanager

import pytest
from bson import json_util
from pymongo import MongoClient

from scrubjay.bus.connection import Bus
from scrubjay.stack import running, services
from scrubjay_store.adapters.mongo import layout
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.migration.database import migrate
from tests.e2e.caller import Caller, ok, turn
from tests.e2e.upgrade.record import RECORDING, USERS, seen
from tests.stacks import api_client, eventually

RECORDED = json_util.loads(gzip.decompress(RECORDING.read_bytes()))
BEFORE = {memory["fact"]: memory for memory in RECORDED["seen"]["ana"]["/memories"]}


class Killed(BaseException):
    pass


@contextmanager
def released_database(settings):
    with MongoClient(settings.mongo_url.get_secret_value()) as mongo:
        db = mongo[settings.namespace]
        for name, documents in RECORDED["collections"].items():
            db.command("createIndexes", name, indexes=RECORDED["indexes"][name])
            if documents:
                db[name].insert_many(documents)
        yield db


async def migrate_until_killed(settings, commits):
    """Whether it came to its end."""

    class Dying(Database):
        left = commits

        async def transact(self, *arguments):
            if (left := Dying.left) == 0:
                raise Killed
            Dying.left = left - 1
            return await super().transact(*arguments)

    db = Dying(settings)
    async with db.client:
        await layout.prepare(db, settings.embedding_model, rebuild=False)
        try:
            await migrate(db)
        except Killed:
            return False
    return True


async def refill_the_broker(settings):
    bus = Bus(settings)
    await bus.connect()
    for queue, bodies in RECORDED["queues"].items():
        for body in bodies:
            await bus.send(f"{settings.namespace}.{queue}", json_util.loads(body), durable=True)
    await bus.aclose()


def same_fields(now, before):
    """Later releases add fields. Strength fades with the day."""
    return [{name: item[name] for name in was if name != "strength"} for item, was in zip(now, before, strict=True)]


def assert_whole(caller):
    for path, before in RECORDED["seen"][caller.user].items():
        assert same_fields(seen(caller)[path], before) == same_fields(before, before)


def wait_until_reread(api):
    eventually(lambda: not api.get(api.base_url.join("/readyz?pipeline=true")).json()["rereading"])


@pytest.fixture(scope="module")
def upgraded(fresh_settings):
    """An old home with messages in its broker, whose first upgrade was killed. The workers start last."""
    with fresh_settings() as settings, released_database(settings):
        asyncio.run(refill_the_broker(settings))
        assert not asyncio.run(migrate_until_killed(settings, commits=1))
        with running(settings, []) as stack, api_client(stack) as api:
            services.start(stack.supervisor, "gateway", stack.settings)
            eventually(lambda: "mongodb" in (services.obstacle(stack.url, stack.api_key) or ""))
            for user in USERS:
                assert_whole(Caller(api, user))
            plan = Caller(api, "ana").job("/maintenance/reread", dry_run=True)
            left = api.get(f"{stack.url}/metrics").text
            for worker in ("extractor", "store"):
                services.start(stack.supervisor, worker, stack.settings)
            Caller(api, "late").settle()
            wait_until_reread(api)
            yield api, plan, left


@pytest.fixture
def ana(upgraded):
    return Caller(upgraded[0], "ana")


def test_progress_counts_what_is_left_to_read_again(upgraded, ana):
    _, plan, metrics = upgraded
    messages = RECORDED["seen"]["ana"]["/messages"]
    read = [message for message in messages if message["role"] == "user" and "quinces" not in message["content"]]
    assert (plan["outcomes"], len(plan["changes"])) == ({"reread": len(read)}, len(read))
    assert f"scrubjay_rereading_messages {len(read) + 2}.0" in metrics
    assert ana.job("/maintenance/reread")["changes"] == []


def test_every_memory_keeps_its_id_and_edits(ana):
    now = {memory["id"]: memory for memory in ana.memories(mode="history", all_scopes=True)}
    kept = "fact", "pinned", "metadata", "source_count", "scope", "valid_from"
    assert {m["id"]: [m[name] for name in kept] for m in BEFORE.values()} == {
        key: [memory[name] for name in kept] for key, memory in now.items()
    }
    changed = {m["fact"]: now[m["id"]]["status"] for m in BEFORE.values() if now[m["id"]]["status"] != m["status"]}
    assert changed == {"I work at Acme": "active"}
    assert (ana.memory("kale")["tags"], ana.memory("plums")["importance_score"]) == (["food"], 0.2)
    assert ("I like ripe plums", "related", "I moved to Vigo") in ana.edges()


def test_what_was_pending_in_the_broker_is_stored_once(upgraded):
    late = Caller(upgraded[0], "late")
    assert [(m["fact"], m["source_count"]) for m in late.memories()] == [("I collect maps", 1), ("I own a canoe", 1)]


def test_what_was_erased_stays_erased(upgraded, ana):
    older = [turn(text, timestamp="2024-01-01") for text in ("I keep geese.", "My favourite colour is ochre.")]
    assert ana.outcomes(*older, conversation_id="older", imported=True) == []
    assert ana.say(turn("I like limes.", id="limes"), conversation_id="day5")["stored"] == 0
    assert not any(word in ana.export() for word in ("geese", "ochre", "like limes"))
    assert "Philomena" not in Caller(upgraded[0], "team").export()


def test_a_dispute_and_a_key_are_as_they_were(upgraded):
    api = upgraded[0]
    assert sorted(memory["standing"] for memory in Caller(api, "team").memories()) == ["conflicted", "unverified"]
    assert ok(api.get("/keys/self", headers={"X-API-Key": RECORDED["key"]}))["user_id"] == "ana"


def test_an_export_opens_whole_and_is_read_again(me):
    ok(me.api.post("/import", params={"user_id": me.user}, content=RECORDED["export"]))
    assert me.facts(mode="history", all_scopes=True) == sorted(BEFORE)
    assert me.memory("Accra", mode="history")["superseded_by"] == me.memory("Vigo")["id"]
    me.job("/maintenance/reread")
    assert (me.memory("Acme")["status"], me.memory("teal", mode="history")["status"]) == ("active", "superseded")


def test_a_backup_opens_whole(fresh_settings):
    with fresh_settings() as settings, running(settings, []) as stack, api_client(stack) as api:
        services.start(stack.supervisor, "gateway", stack.settings)
        eventually(lambda: "mongodb" in (services.obstacle(stack.url, stack.api_key) or ""))
        ok(api.post("/restore", content=RECORDED["backup"]))
        for user in USERS:
            assert_whole(Caller(api, user))


async def test_a_migration_that_is_killed_after_every_commit_ends_the_same(fresh_settings):
    async def outcome(commits):
        with fresh_settings() as settings, released_database(settings) as db:
            starts = 1
            while not await migrate_until_killed(settings, commits):
                starts += 1
            names = "messages", "statements", "verdicts", "memories", "meta"
            return starts, {name: list(db[name].find(sort=["_id"])) for name in names}

    (once, undisturbed), (often, killed) = await outcome(commits=-1), await outcome(commits=1)
    assert (once, often > 3, killed) == (1, True, undisturbed)


def test_an_old_reply_is_read_again_only_if_it_reports_an_action(fresh_settings):
    replies = ["I've cancelled your subscription.", "Tides follow the moon."]
    with fresh_settings() as settings, released_database(settings) as db:
        for text in replies:
            reply = {"role": "assistant", "text": text, "extracted": False}
            db.messages.update_one({"role": "user", "status": "done", "task": "extract"}, {"$set": reply})
        assert asyncio.run(migrate_until_killed(settings, commits=-1))
        assert [message["text"] for message in db.messages.find({"role": "assistant", "read_with": 0})] == replies[:1]
