from urllib.parse import quote

import httpx
import pytest

from tests.e2e.caller import Caller


@pytest.fixture
def holder(api):
    """`holder(user_id, **rights)`: someone who calls with a new key."""
    clients = []

    def with_key(acting_for, **rights):
        key = api.post("/keys", json=rights).raise_for_status().json()["key"]
        clients.append(httpx.Client(base_url=api.base_url, headers={"Authorization": f"Bearer {key}"}, timeout=60))
        return Caller(clients[-1], acting_for)

    yield with_key
    for client in clients:
        client.close()


def test_no_key_is_refused_before_the_body_is_read(stack):
    refused = httpx.post(f"{stack.url}/api/v1/messages", content=b"{")
    assert (refused.status_code, refused.headers["content-type"]) == (401, "application/problem+json")
    assert [httpx.get(stack.url + path).status_code for path in ("/healthz", "/readyz", "/metrics")] == [200, 200, 401]


def test_tenants_share_nothing(me, holder):
    memory = me.remember("Likes plums")
    stranger = holder(me.user, tenant=me.user)
    stranger.remember("Likes kale")
    assert (stranger.facts(), me.facts()) == (["Likes kale"], ["Likes plums"])
    assert stranger.try_edit(memory, importance_score=0).status_code == 404
    assert stranger.api.get("/stats").json()["memories"]["active"] == 1
    assert [key["tenant"] for key in stranger.api.get("/keys").json()["items"]] == [me.user]
    assert stranger.api.post("/keys", json={"tenant": "default"}).status_code == 403
    assert stranger.api.get("/backup").status_code == 403


def test_a_bound_key_writes_to_its_user_and_reads_those_in_also(me, other, holder):
    teams = other.remember("The office closes at six")
    bound = holder(me.user, user_id=me.user, also=[other.user])
    assert bound.search("when does the office close", also=[other.user])["memories"][0]["id"] == teams["id"]
    assert bound.try_edit(teams, importance_score=0).status_code == 403
    assert bound.try_post("/memories", user_id=other.user, fact="Likes kale").status_code == 403
    assert bound.try_post("/search", query="x", also=["third"]).status_code == 403
    assert bound.try_post("/maintenance/gc").status_code == 403


def test_a_read_only_key_changes_nothing(me, holder):
    memory = me.remember("Likes plums")
    reader = holder(me.user, read_only=True)
    attempts = [
        reader.try_say("I like kale."),
        reader.try_edit(memory, status="archived"),
        reader.try_post("/train"),
        reader.api.delete(f"/memories/{memory['id']}"),
        reader.api.delete(f"/users/{me.user}"),
        reader.api.post("/keys", json={}),
        reader.api.patch("/agents/a/tune", json={"top_k": 1}),
    ]
    assert ({attempt.status_code for attempt in attempts}, reader.facts()) == ({403}, ["Likes plums"])


def test_a_revoked_or_expired_key_stops_working(me, holder):
    revoked, expired = holder(me.user), holder(me.user, expires_at="2020-01-01")
    assert me.api.delete(f"/keys/{revoked.api.get('/keys/self').json()['id']}").status_code == 204
    assert [person.try_call("GET", "/memories").status_code for person in (revoked, expired)] == [401, 401]


@pytest.mark.parametrize("tail", ["/9", ".b", " $ne", "%2F", "?x#y", "Zoë", "*"])
def test_an_odd_id_is_taken_literally(me, tail):
    odd = Caller(me.api, me.user + tail)
    for person in (me, odd):
        person.remember("Likes plums")
    me.api.delete(f"/users/{quote(odd.user, safe='')}").raise_for_status()
    assert me.api.delete(f"/users/{me.user}%0A").status_code == 404
    assert (odd.facts(), me.facts()) == ([], ["Likes plums"])
