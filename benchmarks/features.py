"""Every feature's time, for a small user and a large one."""

import time
from itertools import islice

import httpx

from benchmarks import interfaces
from benchmarks.datasets import Json
from benchmarks.harness import Bench, new_user, seconds, typical
from benchmarks.invented import QUERY, statements

SMALL, LARGE = 50, 26_500
CONVERSATION, FIRST = 100, "c0"


def measure(bench: Bench) -> Json:
    """Milliseconds by feature, for each size. What can be repeated is the median of five."""
    sizes = SMALL, max(SMALL, bench.scaled(LARGE))
    columns = [features_of(bench, _user_of(bench, size)) for size in sizes]
    return {"memories": sizes} | {name: [column[name] for column in columns] for name in columns[0]}


def _user_of(bench: Bench, size: int) -> str:
    user, texts = new_user(), statements()
    for start in range(0, size, CONVERSATION):
        bench.say(user, islice(texts, min(CONVERSATION, size - start)), conversation_id=f"c{start}", imported=True)
    bench.drain([user])
    return user


def features_of(bench: Bench, user: str) -> Json:
    bench.search(user, QUERY)
    steps = (_reading, interfaces.measure, _changing, _under_a_policy, _whole_user)
    return {name: round(1000 * took, 1) for step in steps for name, took in step(bench, user).items()}


def _reading(bench: Bench, user: str) -> dict[str, float]:
    lists = ("/memories", "/messages", "/conversations", "/changes", "/stats", "/entities", "/graph")
    memory = bench.call("GET", "/memories", user_id=user)["items"][0]
    entity = max(bench.call("GET", "/entities", user_id=user)["items"], key=lambda entity: entity["memory_count"])
    asked = {"user_id": user, "query": QUERY}
    return {f"GET {path}": typical(bench.call, "GET", path, user_id=user) for path in lists} | {
        "history": typical(bench.call, "GET", f"/memories/{memory['id']}/history"),
        "largest entity": typical(bench.call, "GET", f"/entities/{entity['id']}"),
        "paths": typical(bench.call, "POST", "/graph/query", {"user_id": user, "start": entity["id"], "hops": 3}),
        "search": typical(bench.call, "POST", "/search", asked),
        "filtered search": typical(bench.call, "POST", "/search", asked | {"conversation_id": FIRST}),
        "context": typical(bench.call, "POST", "/context", asked),
        "GET /labels": typical(bench.call, "GET", "/labels", user_id=user),
    }


def _changing(bench: Bench, user: str) -> dict[str, float]:
    ids = [f"/memories/{memory['id']}" for memory in bench.call("GET", "/memories", user_id=user, limit=10)["items"]]
    paths, texts, facts = iter(ids), statements(1), statements(2)
    messages = bench.call("GET", "/messages", user_id=user, conversation_id=FIRST, limit=10)["items"]
    turns, where = (f"/messages/{message['id']}" for message in messages), {"user_id": user, "conversation_id": FIRST}
    return {
        "message with wait": typical(lambda: bench.say(user, [next(texts)], wait=True)),
        "forget in chat": typical(bench.say, user, ["Forget what I said about the trombone."], wait=True),
        "set importance": typical(bench.call, "PUT", ids[0], {"importance_score": 0.4}),
        "reword a memory": typical(lambda: bench.call("PUT", next(paths), {"fact": next(facts)})),
        "erase a memory": typical(lambda: bench.call("DELETE", next(paths))),
        "edit a message": typical(lambda: bench.call("PUT", next(turns), {"content": next(texts)}, **where)),
        "erase a message": typical(lambda: bench.call("DELETE", next(turns), **where)),
    }


def _under_a_policy(bench: Bench, user: str) -> dict[str, float]:
    texts, policy = statements(3), {"user_id": user, "never_store": ["health", "finance"]}
    timings = {
        "set a policy": seconds(bench.call, "PUT", "/policy", policy),
        "message with wait, under a policy": typical(lambda: bench.say(user, [next(texts)], wait=True)),
        "find a category": seconds(bench.call, "DELETE", "/memories", user_id=user, category="health", dry_run=True),
    }
    bench.call("PUT", "/policy", policy | {"never_store": []})
    return timings


def _whole_user(bench: Bench, user: str) -> dict[str, float]:
    def job(path: str) -> None:
        state = bench.call("POST", path, {"user_id": user, "wait": True})
        while state["status"] == "running":
            time.sleep(0.2)
            state = bench.call("GET", f"/jobs/{state['id']}")

    timings = {path: seconds(job, path) for path in ("/train", "/maintenance/gc", "/maintenance/rebuild")}
    headers = {"X-API-Key": bench.stack.api_key}
    with httpx.Client(base_url=f"{bench.stack.url}/api/v1", headers=headers, timeout=None) as http:
        exported = http.get("/export", params={"user_id": user}).raise_for_status()
        timings["export"] = exported.elapsed.total_seconds()
        timings["backup"] = http.get("/backup").raise_for_status().elapsed.total_seconds()
        timings["erase a conversation"] = seconds(bench.call, "DELETE", f"/conversations/{FIRST}", user_id=user)
        timings["erase the user"] = seconds(bench.call, "DELETE", f"/users/{user}")
        imported = http.post("/import", params={"user_id": user}, content=exported.content).raise_for_status()
        timings["import"] = imported.elapsed.total_seconds()
    return timings
