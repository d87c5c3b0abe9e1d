"""`gc`, the journal's trimming, stored indexes, the sweep and readiness. Time passes by editing the database."""

import asyncio
import math
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import pytest
from pymongo import MongoClient

from scrubjay import disk
from scrubjay_store.adapters.background import Background
from scrubjay_store.adapters.embedding import load_embedder
from scrubjay_store.adapters.mongo import journal, stored_indexes
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.space import space_id
from scrubjay_store.index import keeper, loading
from scrubjay_store.index.cache import UserCache
from scrubjay_store.reading.health import Health
from scrubjay_store.writing.maintenance.gc import Collector
from tests.e2e.caller import Caller, ok
from tests.stacks import api_client, counts, eventually, say

HOUR, AT_ONCE = timedelta(hours=1), timedelta(0)


@pytest.fixture(scope="module")
def stack(another_stack, endpoint):
    with another_stack(embedding_url=endpoint.url, embedding_model="bag") as started:
        yield started


@pytest.fixture
def api(stack, endpoint):
    endpoint.status = 200
    with api_client(stack) as client:
        yield client


@pytest.fixture
def mongo(stack):
    with MongoClient(stack.settings.mongo_url.get_secret_value(), tz_aware=True) as client:
        yield client[stack.settings.namespace]


@pytest.fixture
async def db(stack):
    async with (database := Database(stack.settings)).client:
        yield database


def ago(**span):
    return datetime.now(UTC) - timedelta(**span)


async def test_gc_visits_a_user_once_however_many_workers_run_and_again_only_when_due(stack, api, mongo, db, user):
    class Counting(Collector):
        async def collect(self, space):
            visits.append(space.user_id)
            return await super().collect(space)

    async def visited(days, interval):
        visits.clear()
        await Counting(db, load_embedder(stack.settings), days).collect_where_due(interval)
        return user in visits

    visits, said_at = [], ago(days=20).replace(microsecond=0)
    message = {"role": "user", "content": "I like figs.", "timestamp": said_at.isoformat()}
    api.post("/messages", json={"user_id": user, "messages": [message], "wait": True}).raise_for_status()
    assert await visited(30, HOUR)
    assert mongo.spaces.find_one({"user_id": user})["gc_due"] == said_at + timedelta(days=30)
    assert not await visited(30, AT_ONCE)

    say(api, user, "I like plums.", wait=True)
    assert not await visited(30, HOUR)
    assert await visited(30, AT_ONCE)

    assert await visited(10, HOUR)
    assert counts(api, user)["done"] == 1


async def test_whoever_is_behind_the_trimmed_journal_starts_afresh(stack, api, mongo, db, user, monkeypatch):
    def changes(**params):
        return api.get("/changes", params={"user_id": user, **params})

    async def cached():
        return len((await cache._current(space_id(tenant, user))).memories)

    say(api, user, "I like figs.", "I like jazz.", wait=True)
    tenant, cache = mongo.spaces.find_one({"user_id": user})["tenant"], UserCache(db, "bag", 2**20)
    assert await cached() == 2
    cursor = changes(limit=1).json()["next_cursor"]
    for text in ("I keep bees.", "I play the oboe.", "I live in Riga."):
        say(api, user, text, wait=True)
    space = await db.space(space_id(tenant, user))

    monkeypatch.setattr(journal, "REVISIONS_KEPT", 1)
    await journal.trim(db, space)
    assert changes().json()["total"] == 5
    mongo.journal.update_many({"space": space.id}, {"$set": {"at": ago(days=journal.LIFE.days + 1)}})
    await journal.trim(db, space)
    assert changes().json()["total"] == 1
    assert changes(cursor=cursor).status_code == 409
    assert await cached() == 5


async def current(db, mongo, user):
    return await db.space(mongo.spaces.find_one({"user_id": user})["_id"])


async def test_an_index_is_stored_after_writes_and_outlives_those_that_only_add(api, mongo, db, user):
    say(api, user, "I live in Riga.", "I like figs.", *(f"Is {n} a prime?" for n in range(keeper.LAG)), wait=True)
    eventually(lambda: mongo.spaces.find_one({"user_id": user})["index"])
    stored = (await current(db, mongo, user)).index
    say(api, user, "I like figs.", "I live in Oslo.", "I keep bees.", conversation_id="later", wait=True)

    space = await current(db, mongo, user)
    restored, built = await loading.restore(db, space, "bag"), await loading.build(db, space, "bag")
    assert space.index == stored
    assert (dict(restored.memories), set(restored.messages)) == (dict(built.memories), set(built.messages))
    assert await loading.restore(db, space, "another model") is None


async def test_a_gateway_replaces_an_index_that_is_stale_or_lacks_a_part(api, mongo, db, user, monkeypatch):
    monkeypatch.setattr("scrubjay_store.index.cache.WORTH_STORING", 1)
    say(api, user, "I like figs.", wait=True)
    space, background = await current(db, mongo, user), Background()
    await keeper.store_index(db, space, "another model")
    for _ in range(2):
        assert len((await UserCache(db, "bag", 2**20, background)._current(space.id)).memories) == 1
        await asyncio.gather(*background._tasks)
        assert await loading.restore(db, await current(db, mongo, user), "bag")
        assert mongo.indexes.delete_many({"space": space.id}).deleted_count == 1


async def test_an_import_is_stored_as_it_goes_and_warms_no_gateway(api, mongo, db, user, monkeypatch):
    monkeypatch.setattr(keeper, "IMPORT_LAG", 2)
    say(api, user, "I like figs.", "I like jazz.", "I keep bees.", wait=True)
    space, indexes = await current(db, mongo, user), keeper.IndexKeeper(db, "bag", outbox=None)
    waiting = {"space": space.id, "number": 2}
    mongo.messages.update_one(waiting, {"$set": {"status": "pending", "queued_at": ago(hours=-1)}})
    indexes.note_written(space.id, 2)
    await indexes.run()
    mongo.messages.update_one(waiting, {"$set": {"status": "done"}})
    assert (await current(db, mongo, user)).index.revision == space.revision


TAKING_AWAY = {
    "erase a memory": lambda me: me.erase(me.memory("tamarillo")),
    "edit a memory": lambda me: me.edit(me.memory("tamarillo"), fact="I like pears."),
    "erase a message": lambda me: ok(me.try_call("DELETE", "/messages/m", conversation_id="c")),
    "edit a message": lambda me: ok(me.try_call("PUT", "/messages/m", {"content": "Hi"}, conversation_id="c")),
    "erase a conversation": lambda me: ok(me.try_call("DELETE", "/conversations/c")),
    "erase the user": lambda me: ok(me.api.delete(f"/users/{me.user}")),
}


@pytest.mark.parametrize("how", [*TAKING_AWAY, "retention"])
async def test_no_index_from_before_an_erasure_stays_or_is_stored_after_it(
    stack, api, mongo, db, user, how, monkeypatch
):
    monkeypatch.setattr(stored_indexes, "PART_BYTES", 1_000)
    me = Caller(api, user)
    me.say({"id": "m", "content": "I like tamarillo.", "timestamp": "2020-01-01"}, "I keep bees.", conversation_id="c")
    await keeper.store_index(db, await current(db, mongo, user), "bag")
    claimed = await stored_indexes.claim(db, await current(db, mongo, user))
    stale = await loading.restore(db, claimed, "bag")
    assert mongo.indexes.count_documents({"space": claimed.id}) > 1 and b"tamarillo" in stale.dump()

    if how == "retention":
        await Collector(db, load_embedder(stack.settings), retention_days=30).collect(claimed)
    else:
        TAKING_AWAY[how](me)
    assert mongo.indexes.count_documents({"space": claimed.id}) == 0
    await stored_indexes.write(db, claimed, loading.described(stale, "bag"), stale.dump())
    assert mongo.indexes.count_documents({"space": claimed.id}) == 0
    assert await stored_indexes.claim(db, claimed, if_unchanged=True) is None
    assert await loading.restore(db, claimed, "bag") is None


async def test_warming_takes_only_spare_room(api, mongo, db, user):
    users = [f"{user}-{number}" for number in range(7)]
    for each in users:
        say(api, each, "I like figs.", wait=True)
    *read, written = [(await current(db, mongo, each)).id for each in users]
    size = (await UserCache(db, "bag", 2**20)._current(written)).nbytes
    cache = UserCache(db, "bag", int(6.5 * size))
    await cache.warm(written)
    assert list(cache._warmed) == [written]
    for space in read:
        await cache._current(space)
    await cache.warm(written)
    assert (set(cache._cache), list(cache._warmed)) == (set(read), [])


def test_a_text_that_always_gets_a_500_fails_alone(api, endpoint, user):
    endpoint.status = lambda body: 500 if "landmine" in str(body) else 200
    say(api, user, "I like tea.", "I have a landmine.", "I like figs.")
    eventually(lambda: counts(api, user) == {"pending": 0, "done": 2, "failed": 1})
    [failed] = api.get("/messages", params={"user_id": user, "status": "failed"}).json()["items"]
    assert "status 500 for this text" in failed["error"]


def test_readiness_counts_from_acceptance_and_names_what_the_workers_wait_for(stack, api, endpoint, mongo, user):
    def backlog():
        return httpx.get(f"{stack.url}/readyz?pipeline=true", timeout=30).json()["checks"]["backlog"]

    endpoint.status = 500
    extractor = stack.supervisor.stop("extractor")
    say(api, user, "I like tea.")
    assert backlog() == "ok"
    # With work in a queue, only a message that a later one has overtaken is sent again.
    mongo.meta.update_one({"_id": "live"}, {"$set": {"at": ago(), "reached": ago()}}, upsert=True)
    mongo.messages.update_one({"status": "pending"}, {"$set": {"queued_at": ago(minutes=5)}})
    eventually(lambda: mongo.messages.find_one({"status": "pending", "queued_at": {"$gt": ago(minutes=4)}}))
    assert "live lane has waited" in backlog()

    stack.supervisor.resume(extractor)
    eventually(lambda: "status 500" in backlog())
    assert counts(api, user) == {"pending": 1, "done": 0, "failed": 0}
    endpoint.status = 200
    eventually(lambda: backlog() == "ok")
    assert counts(api, user)["done"] == 1


def test_a_message_that_outran_its_users_erasure_is_no_stall(stack, api, mongo, user):
    say(api, user, "I like tea.", wait=True)
    message = mongo.messages.find_one({"space": space_id("default", user)})
    ok(api.delete(f"/users/{user}"))
    mongo.messages.insert_one(message | {"status": "pending", "queued_at": datetime.now(UTC) - HOUR})
    assert eventually(lambda: httpx.get(f"{stack.url}/readyz?pipeline=true").json()["ready"], 60)
    assert "first_queued_at" not in mongo.messages.find_one_and_delete({"_id": message["_id"]})


async def test_a_full_disk_is_named(stack, db, monkeypatch):
    async def depth(*_):
        return 0, 1

    health = Health(db, SimpleNamespace(depth=depth), stack.settings)
    assert (await health.readiness(pipeline=True)).checks["disk"] == "ok"
    monkeypatch.setattr(disk, "LEAST_FREE_BYTES", math.inf)
    readiness = await health.readiness(pipeline=True)
    assert not readiness.ready
    assert readiness.checks["disk"].startswith("The disk of MongoDB is full: ")
    assert "inf" not in readiness.checks["disk"]
