"""Scopes, keys bound to an agent, and team spaces."""

from contextlib import ExitStack

import pytest

from tests.e2e.caller import Caller, ok
from tests.stacks import api_client

SHARED, CODERS, RUNS = "Maren lives in Ghent", "Maren uses Vim", "Maren works at Acme"


@pytest.fixture
def me(api, user):
    caller = Caller(api, user)
    caller.remember(SHARED, agent_id="coder")
    caller.remember(CODERS, scope="agent", agent_id="coder")
    caller.remember(RUNS, scope="run", run_id="r1")
    return caller


@pytest.fixture
def with_key(stack, api, user):
    with ExitStack() as clients:

        def caller(**binding):
            client = clients.enter_context(api_client(stack))
            client.headers["X-API-Key"] = ok(api.post("/keys", json=binding))["key"]
            return Caller(client, user)

        yield caller


def seen(caller, **asker):
    """The same by list, search and graph."""
    listed = {memory["fact"] for memory in caller.get("/memories", **asker)["items"]}
    assert set(caller.recalled("Maren", **asker)) == listed
    assert {node["label"] for node in caller.get("/graph", **asker)["nodes"] if node["kind"] == "memory"} == listed
    assert caller.entities(**asker)["Maren"]["memory_count"] == len(listed)
    return listed


def test_each_asker_sees_the_shared_and_their_own(me):
    assert seen(me) == seen(me, agent_id="writer", run_id="r2") == seen(me, agent_id="r1", run_id="coder") == {SHARED}
    assert seen(me, agent_id="coder") == {SHARED, CODERS}
    assert seen(me, run_id="r1") == {SHARED, RUNS}
    assert seen(me, all_scopes=True) == seen(me, agent_id="coder", run_id="r1") == {SHARED, CODERS, RUNS}


def test_a_bound_key_acts_as_its_agent_and_no_other(me, with_key):
    coder, writer = with_key(agent_id="coder"), with_key(agent_id="writer")
    assert seen(coder) == {SHARED, CODERS}
    assert writer.remember("Maren uses Emacs", scope="agent")["agent_id"] == "writer"
    assert seen(writer) == {SHARED, "Maren uses Emacs"}
    for claim in ({"agent_id": "coder"}, {"all_scopes": True}):
        assert writer.api.get("/entities", params={"user_id": me.user} | claim).status_code == 403


def test_distilling_a_run_shares_its_part_of_the_graph(me):
    assert "Acme" not in me.entities()
    me.post("/maintenance/distill", run_id="r1", wait=True)
    assert seen(me) == {SHARED, RUNS}
    assert ("Maren", "works_at", "Acme") in me.edges()


def test_a_team_space_is_read_through_also_and_never_written(me, with_key):
    team = Caller(me.api, f"{me.user}/team")
    team.remember("Maren approves all releases")
    team.remember("Maren hates long meetings", scope="agent", agent_id="coder")
    member = with_key(user_id=me.user, also=[team.user])
    assert set(member.recalled("Maren", also=[team.user])) == {SHARED, "Maren approves all releases"}
    assert member.recalled("Maren") == [SHARED]
    assert Caller(member.api, team.user).entities()["Maren"]["memory_count"] == 1

    stranger = with_key(user_id=me.user)
    assert (
        stranger.api.post("/search", json={"user_id": me.user, "query": "Maren", "also": [team.user]}).status_code
        == 403
    )
    assert stranger.api.get(f"/entities/{team.entities()['Maren']['id']}").status_code == 404
    assert member.api.post("/memories", json={"user_id": team.user, "fact": SHARED}).status_code == 403


def test_a_read_only_key_adds_no_edge(me, with_key):
    relation = {"user_id": me.user, "source": "Maren", "type": "loves", "target": "Ghent"}
    assert with_key(read_only=True).api.post("/relations", json=relation).status_code == 403
