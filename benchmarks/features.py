"""Every feature's time, for a small user and a large one."""

import asyncio
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from urllib.parse import urlencode

import httpx
import mcp
from playwright.sync_api import sync_playwright

from benchmarks.datasets import Json
from benchmarks.harness import Bench, new_user, seconds
from benchmarks.invented import statements
from scrubjay import Client

SIZES = (50, 26_500)
CONVERSATION, FIRST = 100, "c0"
QUERY = "Which copper kettle did I get for Noor?"


def measure(bench: Bench) -> Json:
    """Milliseconds by feature, for each size. What can be repeated is the median of five."""
    columns = [features_of(bench, _user_of(bench, bench.scaled(size))) for size in SIZES]
    return {"memories": SIZES} | {name: [column[name] for column in columns] for name in columns[0]}


def _user_of(bench: Bench, size: int) -> str:
    user, texts = new_user(), statements()
    for start in range(0, size, CONVERSATION):
        bench.say(user, islice(texts, min(CONVERSATION, size - start)), conversation_id=f"c{start}", imported=True)
    bench.drain([user])
    return user


def features_of(bench: Bench, user: str) -> Json:
    bench.search(user, QUERY)
    steps = (_reading, _other_interfaces, _page, _changing, _under_a_policy, _whole_user)
    return {name: round(1000 * took, 1) for step in steps for name, took in step(bench, user).items()}


def _typical(work: Callable[..., object], *arguments: object, **options: object) -> float:
    return statistics.median(seconds(work, *arguments, **options) for _ in range(5))


def _reading(bench: Bench, user: str) -> dict[str, float]:
    lists = ("/memories", "/messages", "/conversations", "/changes", "/stats", "/entities", "/graph")
    memory = bench.call("GET", "/memories", user_id=user)["items"][0]
    entity = max(bench.call("GET", "/entities", user_id=user)["items"], key=lambda entity: entity["memory_count"])
    asked = {"user_id": user, "query": QUERY}
    return {f"GET {path}": _typical(bench.call, "GET", path, user_id=user) for path in lists} | {
        "history": _typical(bench.call, "GET", f"/memories/{memory['id']}/history"),
        "largest entity": _typical(bench.call, "GET", f"/entities/{entity['id']}"),
        "paths": _typical(bench.call, "POST", "/graph/query", {"user_id": user, "start": entity["id"], "hops": 3}),
        "search": _typical(bench.call, "POST", "/search", asked),
        "filtered search": _typical(bench.call, "POST", "/search", asked | {"conversation_id": FIRST}),
        "context": _typical(bench.call, "POST", "/context", asked),
        "GET /labels": _typical(bench.call, "GET", "/labels", user_id=user),
    }


def _other_interfaces(bench: Bench, user: str) -> dict[str, float]:
    environment = os.environ | {"SCRUBJAY_URL": bench.stack.url, "SCRUBJAY_API_KEY": bench.stack.api_key}
    command = str(Path(sys.executable).with_name("scrubjay"))

    async def recall_over_mcp() -> float:
        server = mcp.StdioServerParameters(command=command, args=["mcp", "--user", user], env=environment)
        async with mcp.Client(server) as client:
            timings = []
            for _ in range(5):
                started = time.perf_counter()
                if (await client.call_tool("recall", {"query": QUERY})).is_error:
                    raise RuntimeError("MCP's recall failed.")
                timings.append(time.perf_counter() - started)
        return statistics.median(timings)

    with Client(bench.stack.url, bench.stack.api_key) as client:
        return {
            "client search": _typical(client.search, user, QUERY),
            "CLI search": _typical(subprocess.check_output, [command, "search", QUERY, "-u", user], env=environment),
            "MCP recall": asyncio.run(recall_over_mcp()),
        }


def _page(bench: Bench, user: str) -> dict[str, float]:
    """From opening a view's address until it shows the user's data. Needs Chromium on PATH."""
    if (chromium := shutil.which("chromium")) is None:
        return {}
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:

        def show(view: str, selector: str) -> None:
            with browser.new_page() as page:
                page.goto(f"{bench.stack.url}/#" + urlencode({"key": bench.stack.api_key, "user": user, "view": view}))
                page.wait_for_selector(selector)

        views = {"memories": "text=serial number", "graph": "canvas"}
        return {f"page: {view}": _typical(show, view, selector) for view, selector in views.items()}


def _changing(bench: Bench, user: str) -> dict[str, float]:
    ids = [f"/memories/{memory['id']}" for memory in bench.call("GET", "/memories", user_id=user, limit=10)["items"]]
    paths, texts, facts = iter(ids), statements(1), statements(2)
    messages = bench.call("GET", "/messages", user_id=user, conversation_id=FIRST, limit=10)["items"]
    turns, where = (f"/messages/{message['id']}" for message in messages), {"user_id": user, "conversation_id": FIRST}
    return {
        "message with wait": _typical(lambda: bench.say(user, [next(texts)], wait=True)),
        "forget in chat": _typical(bench.say, user, ["Forget what I said about the trombone."], wait=True),
        "set importance": _typical(bench.call, "PUT", ids[0], {"importance_score": 0.4}),
        "reword a memory": _typical(lambda: bench.call("PUT", next(paths), {"fact": next(facts)})),
        "erase a memory": _typical(lambda: bench.call("DELETE", next(paths))),
        "edit a message": _typical(lambda: bench.call("PUT", next(turns), {"content": next(texts)}, **where)),
        "erase a message": _typical(lambda: bench.call("DELETE", next(turns), **where)),
    }


def _under_a_policy(bench: Bench, user: str) -> dict[str, float]:
    texts, policy = statements(3), {"user_id": user, "never_store": ["health", "finance"]}
    timings = {
        "set a policy": seconds(bench.call, "PUT", "/policy", policy),
        "message with wait, under a policy": _typical(lambda: bench.say(user, [next(texts)], wait=True)),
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
