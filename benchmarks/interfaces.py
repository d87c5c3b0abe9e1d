"""Recall through each way in other than plain HTTP: both clients, the command line, MCP, the proxy and the page."""

import asyncio
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import mcp
from playwright.sync_api import sync_playwright
from pydantic import HttpUrl

from benchmarks.harness import REPEATS, Bench, typical
from benchmarks.invented import QUERY
from benchmarks.proxy import first_token
from scrubjay import Client
from tests.fake_model import fake_model

COMMAND = str(Path(sys.executable).with_name("scrubjay"))
TYPESCRIPT = Path(__file__).parents[1] / "clients/typescript"
_SEARCHES_IN_NODE = """
import { Scrubjay } from "./dist/index.js";
const [memory, [user, query, repeats], timings] = [new Scrubjay(), process.argv.slice(1), []];
while (timings.length < repeats) {
  const started = performance.now();
  await memory.search(user, query);
  timings.push((performance.now() - started) / 1000);
}
console.log(JSON.stringify(timings));
"""


def measure(bench: Bench, user: str) -> dict[str, float]:
    ways = (_python, _typescript, _command_line, _mcp, _proxy, _page)
    return {name: took for way in ways for name, took in way(bench, user).items()}


def _environment(bench: Bench) -> dict[str, str]:
    return os.environ | {"SCRUBJAY_URL": bench.stack.url, "SCRUBJAY_API_KEY": bench.stack.api_key}


def _python(bench: Bench, user: str) -> dict[str, float]:
    with Client(bench.stack.url, bench.stack.api_key) as client:
        return {"Python client: search": typical(client.search, user, QUERY)}


def _typescript(bench: Bench, user: str) -> dict[str, float]:
    """Needs Node 20 and npm on PATH."""
    if shutil.which("npm") is None:
        return {}
    for command in (["ci", "--prefer-offline", "--ignore-scripts"], ["run", "build"]):
        subprocess.check_call(["npm", "--silent", *command], cwd=TYPESCRIPT)
    node = ["node", "--input-type=module", "--eval", _SEARCHES_IN_NODE, user, QUERY, str(REPEATS)]
    timings = json.loads(subprocess.check_output(node, cwd=TYPESCRIPT, env=_environment(bench)))
    return {"TypeScript client: search": statistics.median(timings)}


def _command_line(bench: Bench, user: str) -> dict[str, float]:
    search = [COMMAND, "search", QUERY, "-u", user]
    return {
        "scrubjay search": typical(subprocess.check_output, search, env=_environment(bench)),
        "python -c 'import httpx'": typical(subprocess.check_output, [sys.executable, "-c", "import httpx"]),
    }


def _mcp(bench: Bench, user: str) -> dict[str, float]:
    async def recall() -> float:
        server = mcp.StdioServerParameters(command=COMMAND, args=["mcp", "--user", user], env=_environment(bench))
        async with mcp.Client(server) as client:
            timings = []
            for _ in range(REPEATS):
                started = time.perf_counter()
                if (await client.call_tool("recall", {"query": QUERY})).is_error:
                    raise RuntimeError("MCP's recall failed.")
                timings.append(time.perf_counter() - started)
        return statistics.median(timings)

    return {"MCP: recall": asyncio.run(recall())}


def _proxy(bench: Bench, user: str) -> dict[str, float]:
    """With a model on loopback that answers at once."""
    with fake_model() as model, bench.another_gateway(proxy_url=HttpUrl(model.url)) as proxy:
        connection, timings = HTTPConnection(urlsplit(proxy.stack.url).netloc), []
        headers = {"X-API-Key": proxy.stack.api_key, "X-Scrubjay-User": user}
        for _ in range(REPEATS):
            proxy.drain([user])
            proxy.search(user, QUERY)
            timings.append(first_token(connection, headers, [{"role": "user", "content": QUERY}]))
        proxy.drain([user])
    return {"proxy: first token": statistics.median(timings)}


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
        return {f"page: {view}": typical(show, view, selector) for view, selector in views.items()}
