"""The main flow through a real mongos with two shards."""

import os
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from pymongo import MongoClient

from scrubjay import assets
from scrubjay.settings import Settings
from scrubjay.stack import free_port
from scrubjay.stack.ports import LOOPBACK, listening
from scrubjay.stack.supervisor import Supervisor
from scrubjay_store.adapters.mongo.layout import PER_SPACE
from scrubjay_store.index import keeper
from tests.stacks import api_client, eventually, say


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder, programs = tmp_path_factory.mktemp("cluster"), assets.mongodb(Settings())
    ports = {name: free_port() for name in ("config", "east", "west", "mongos")}
    with closing(Supervisor(folder)) as supervisor, ExitStack() as cleanup:

        def start(name, program, *options):
            common = [f"--port={ports[name]}", f"--bind_ip={LOOPBACK}", "--nounixsocket"]
            supervisor.start(name, [programs / program, *common, *options], {"PATH": os.defpath})
            cleanup.callback(supervisor.children[name].process.kill)  # A polite stop waits 15 s for clients.
            supervisor.wait_for(lambda: None if listening(ports[name]) else f"{name} is not listening")
            return cleanup.enter_context(MongoClient(LOOPBACK, ports[name], directConnection=True))

        def replica_set(name, role):
            (folder / name).mkdir()
            sizes = ["--wiredTigerCacheSizeGB=0.25", "--oplogSize=64"]
            node = start(name, "mongod", role, f"--replSet={name}", f"--dbpath={folder / name}", *sizes)
            node.admin.command("replSetInitiate")
            eventually(lambda: node.admin.command("hello")["isWritablePrimary"])
            return node

        replica_set("config", "--configsvr")
        shards = {name: replica_set(name, "--shardsvr") for name in ("east", "west")}
        mongos = start("mongos", "mongos", f"--configdb=config/{LOOPBACK}:{ports['config']}")
        for name in shards:
            mongos.admin.command("addShard", f"{name}/{LOOPBACK}:{ports[name]}", name=name)
        yield SimpleNamespace(url=f"mongodb://{LOOPBACK}:{ports['mongos']}", mongos=mongos, shards=shards)


@pytest.fixture(scope="module")
def stack(cluster, another_stack):
    with another_stack(mongo_url=cluster.url) as started:
        yield started


@pytest.fixture(scope="module")
def api(stack):
    with api_client(stack) as client:
        yield client


def facts(api, user):
    found = api.post("/search", json={"user_id": user, "query": "Where do I live?"}).raise_for_status().json()
    return [memory["fact"] for memory in found["memories"]]


def test_users_spread_over_both_shards_and_the_flow_works_on_each(cluster, stack, api):
    users = [f"user-{number}" for number in range(8)]
    for user in users:
        say(api, user, "I live in Berlin.", wait=True)
        [result] = say(api, user, "I moved to Riga.", wait=True).json()["results"]
        assert result["outcome"] == "supersedes"
        assert facts(api, user) == ["I moved to Riga"]

    name = stack.settings.namespace
    sharded = {row["_id"]: row["key"] for row in cluster.mongos.config.collections.find()}
    assert all(sharded[f"{name}.{collection}"] == {"space": "hashed"} for collection in PER_SPACE)
    assert all(shard[name].memories.count_documents({}) for shard in cluster.shards.values())
    assert api.get("/stats").json()["memories"] == {"active": 8, "superseded": 8, "archived": 0}

    for user in users:
        api.delete(f"/users/{user}").raise_for_status()
        assert facts(api, user) == []
    eventually(lambda: not cluster.mongos[name].memories.count_documents({}))


def test_accept_commit_and_search_each_reach_one_shard(cluster, stack, api, user):
    name = stack.settings.namespace
    say(api, user, "I live in Berlin.", wait=True)
    space = cluster.mongos[name].spaces.find_one({"user_id": user})
    [home] = [shard for shard, node in cluster.shards.items() if node[name].spaces.find_one({"user_id": user})]

    for node in cluster.shards.values():
        node[name].command("profile", 2)
    say(api, user, "I moved to Riga.", wait=True)
    assert facts(api, user) == ["I moved to Riga"]
    seen = {}
    for shard, node in cluster.shards.items():
        node[name].command("profile", 0)
        ours = (space["space"], space["epoch"], user)
        seen[shard] = [op for op in node[name].system.profile.find() if any(word in str(op) for word in ours)]

    assert {shard for shard, operations in seen.items() if operations} == {home}
    written = {op["ns"].removeprefix(f"{name}.") for op in seen[home] if op["op"] in ("insert", "update")}
    assert written >= {"messages", "statements", "memories"}

    reads = [op["command"] for op in seen[home] if "find" in op["command"]]
    assert reads
    for read in reads:
        plan = cluster.mongos[name][read["find"]].find(read["filter"]).explain()["queryPlanner"]["winningPlan"]
        assert (plan["stage"], [shard["shardName"] for shard in plan["shards"]]) == ("SINGLE_SHARD", [home])


def test_an_index_is_stored_and_erased_on_shards(cluster, stack, api, user):
    db = cluster.mongos[stack.settings.namespace]
    said = say(api, user, "I live in Berlin.", *(f"Is {n} a prime?" for n in range(keeper.LAG)), wait=True).json()
    own = {"space": db.spaces.find_one({"user_id": user})["space"]}
    eventually(lambda: db.indexes.count_documents(own))
    assert facts(api, user) == ["I live in Berlin"]
    api.delete(f"/memories/{said['results'][0]['memory']['id']}").raise_for_status()
    assert (db.indexes.count_documents(own), facts(api, user)) == (0, [])
