"""Both transports, through the SDK's own client."""

import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from scrubjay.cli.mcp import mcp_config


@asynccontextmanager
async def over_http(stack, key, query="", **options):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {key}"}, timeout=60) as http,
        Client(streamable_http_client(f"{stack.url}/mcp{query}", http_client=http), **options) as client,
    ):
        yield client


def over_stdio(monkeypatch, url, key, user, folder):
    """Starts the server just as the printed configuration says."""
    monkeypatch.setenv("SCRUBJAY_URL", url)
    monkeypatch.setenv("SCRUBJAY_API_KEY", key)
    entry = mcp_config(user, None)["mcpServers"]["scrubjay"]
    entry["env"]["PYTHONPATH"] = str(Path(__file__).parents[3])  # Another checkout may be the installed one.
    return Client(StdioServerParameters(**entry, cwd=folder))


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.content[0].text if tool == "context" else json.loads(result.content[0].text)


async def failure(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error
    return result.content[0].text


def key_with(api, **rights):
    return api.post("/keys", json=rights).json()["key"]


@pytest.mark.parametrize("transport", ["stdio", "http"])
async def test_every_tool(stack, api, user, monkeypatch, tmp_path, transport):
    (tmp_path / ".git").mkdir()
    key = key_with(api, tenant=user)
    connection = (
        over_http(stack, key, "?user_id=ana")
        if transport == "http"
        else over_stdio(monkeypatch, stack.url, key, "ana", tmp_path)
    )
    async with connection as client:
        hints = {tool.name: tool.annotations for tool in (await client.list_tools()).tools}
        assert {name for name in hints if hints[name].read_only_hint} == {"recall", "context", "entity", "graph"}
        assert {name for name in hints if hints[name].destructive_hint} == {"forget", "tune"}

        home = (await call(client, "remember", fact="I live in Porto"))["memory"]
        bees = (await call(client, "remember", fact="I keep bees"))["memory"]
        assert (await call(client, "recall", query="where do I live?"))["memories"][0] == home
        assert f"Porto (id {home['id'][-12:]})" in await call(client, "context")
        assert (await call(client, "boost", memory_id=bees["id"][-12:]))["importance_score"] > bees["importance_score"]
        assert [memory["id"] for memory in (await call(client, "entity", name="porto"))["memories"]] == [home["id"]]

        await call(client, "link", source=bees["id"], target=home["id"], type="supports")
        link = {"source": bees["id"], "type": "supports", "target": home["id"]}
        assert link in (await call(client, "graph"))["edges"]

        assert (await call(client, "tune", top_k=1))["top_k"] == 1
        assert len((await call(client, "recall", query="bees in Porto"))["memories"]) == 1

        await call(client, "forget", memory_id=home["id"])
        assert "Porto" not in json.dumps(await call(client, "recall", query="where do I live?"))
        assert "secret" in await failure(client, "remember", fact="My PIN is 4821")
        assert (await call(client, "never_store", categories=["religion"]))["never_store"] == ["religion"]
        assert "`religion`" in await failure(client, "remember", fact="I am a Catholic")

        if transport == "http":
            assert "no run" in await failure(client, "remember", fact="Step two is next", scope="run")
            return
        assert bees["project"] == tmp_path.name
        assert tmp_path.name in client.instructions
        assert (await call(client, "remember", fact="I ski", project="birch"))["memory"]["project"] == "birch"
        assert "project" not in (await call(client, "remember", fact="I sail", everywhere=True))["memory"]
        assert (await call(client, "remember", fact="Step two is next", scope="run"))["memory"]["scope"] == "run"


@pytest.mark.parametrize("fixed_by", ["key", "configuration"])
async def test_a_fixed_user_reaches_no_other(stack, api, user, fixed_by):
    theirs = api.post("/memories", json={"user_id": f"{user}-2", "fact": "I keep bees"}).json()["memory"]
    key, query = (key_with(api, user_id=user), "") if fixed_by == "key" else (stack.api_key, f"?user_id={user}")
    async with over_http(stack, key, query) as client:
        assert (await call(client, "recall", query="bees"))["memories"] == []
        assert "another user" in await failure(client, "recall", query="bees", user_id=theirs["user_id"])
        for tool in ("forget", "boost"):
            await failure(client, tool, memory_id=theirs["id"])
    assert api.get(f"/memories/{theirs['id']}").json()["version"] == theirs["version"]


async def test_otherwise_the_user_is_an_argument(stack, api, user):
    async with over_http(stack, stack.api_key, mode="legacy") as client:
        assert "user_id" in await failure(client, "remember", fact="I keep bees")
        await call(client, "remember", fact="I keep bees", user_id=user)
    async with over_http(stack, key_with(api, read_only=True)) as reader:
        assert (await call(reader, "recall", query="bees", user_id=user))["memories"][0]["fact"] == "I keep bees"
        assert "read-only" in await failure(reader, "remember", fact="I ski", user_id=user)


async def test_callers_at_the_same_time_keep_their_own_keys(stack, api, user):
    async def talk(name):
        async with over_http(stack, key_with(api, user_id=f"{user}-{name}")) as client:
            await call(client, "remember", fact=f"My dog is called {name}")
            return [memory["fact"] for memory in (await call(client, "recall", query="dog"))["memories"]]

    names = ["Rex", "Bo", "Pip", "Luna"]
    assert await asyncio.gather(*map(talk, names)) == [[f"My dog is called {name}"] for name in names]


@pytest.mark.parametrize("headers", [{}, {"X-API-Key": "wrong"}])
def test_http_needs_a_key(stack, headers):
    assert httpx.post(f"{stack.url}/mcp", headers=headers, json={}).status_code == 401


async def test_projects_keys_and_what_was_replaced(stack, api, user):
    key = key_with(api, user_id=user)
    async with over_http(stack, key) as client:
        old = await call(client, "remember", fact="Deploy with Ansible", key="deploy", project="atlas")
        new = await call(client, "remember", fact="Deploy with Helm", key="deploy", project="atlas")
        assert (old["replaced"], new["replaced"]) == ([], [old["memory"]])
        assert (new["memory"]["key"], new["memory"]["project"]) == ("deploy", "atlas")
        assert (await call(client, "recall", query="deploy", project="birch"))["memories"] == []
    async with over_http(stack, key, "?project=birch") as client:
        assert (await call(client, "remember", fact="I live in Porto"))["memory"]["project"] == "birch"
        assert (await call(client, "remember", fact="I moved to Vigo"))["replaced"][0]["fact"] == "I live in Porto"
        for tool, arguments in {"recall": {"query": "deploy"}, "context": {"query": "deploy"}, "graph": {}}.items():
            assert "Helm" not in json.dumps(await call(client, tool, **arguments))
        assert "another project" in await failure(client, "recall", query="deploy", project="atlas")


async def test_a_session_opens_with_what_its_project_holds(stack, api, me):
    held = {
        "Build with npm run bundle": ["command"],
        "File names are in snake case": ["convention"],
        "We chose RabbitMQ over Kafka": ["decision"],
        "The database is Postgres": None,
    }
    async with over_http(stack, key_with(api, user_id=me.user)) as client:
        for fact, tags in held.items():
            await call(client, "remember", fact=fact, tags=tags, project="atlas")
        todo = (await call(client, "remember", fact="Rename the billing tables", tags=["todo"], project="atlas"))[
            "memory"
        ]
        assert (await call(client, "remember", fact="The database is SQLite", project="birch"))["replaced"] == []
        me.say(*(f"I bought a lamp with serial number {number}." for number in range(100, 110)), project="atlas")

        opening = await call(client, "context", project="atlas")
        assert [fact for fact in (*held, "Open to-dos:\n- Rename") if fact not in opening] == []
        assert "SQLite" not in opening
        await call(client, "archive", memory_id=todo["id"][-12:])
        brief = await call(client, "context", project="atlas", max_tokens=170)
        assert [fact for fact, tags in held.items() if tags and fact not in brief] == []
        assert "billing" not in await call(client, "context", project="atlas")
    assert me.memory("billing", mode="latest")["status"] == "archived"


@pytest.mark.parametrize(("scope", "query"), [("agent", "agent_id=other"), ("run", "run_id=r2")])
async def test_what_is_remembered_in_a_scope_stays_there(stack, api, user, scope, query):
    key = key_with(api, user_id=user)
    async with over_http(stack, key, "?run_id=r1") as client, over_http(stack, key, f"?{query}") as other:
        memory = (await call(client, "remember", fact="I keep bees", scope=scope))["memory"]
        assert (await call(client, "recall", query="bees"))["memories"] == [memory]
        assert (await call(other, "recall", query="bees"))["memories"] == []
        await failure(other, "archive", memory_id=memory["id"])
        assert (await call(client, "archive", memory_id=memory["id"]))["archived"]["id"] == memory["id"]
