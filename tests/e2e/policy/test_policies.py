"""Setting a policy, and who may."""

import pytest

from tests.e2e.caller import ok

MERGER = {"name": "merger", "examples": [], "words": ["Project Heron"]}


def test_a_users_policy_adds_to_the_tenants_and_only_given_fields_change(with_key):
    me = with_key()
    ok(me.api.put("/policy", json={"never_store": ["politics"]}))
    me.set_policy(never_store=["health", MERGER])
    ok(me.try_call("PUT", "/policy", {"paused": True}))

    tenants = {"never_store": ["politics"], "paused": False}
    assert ok(me.api.get("/policy")) == tenants | {"user_id": None, "tenant": None}
    assert me.get("/policy") == {
        "user_id": me.user,
        "never_store": ["health", MERGER],
        "paused": True,
        "tenant": tenants,
    }


@pytest.mark.parametrize(
    ("never_store", "cause"),
    [
        (["helth"], "'health'"),
        ([{"name": "merger"}], "`examples` or `words`"),
        ([{"name": "health", "words": ["flu"]}], "built in"),
        (["health", "health"], "twice"),
    ],
)
def test_a_bad_policy_is_refused_with_its_cause(me, never_store, cause):
    refused = me.try_call("PUT", "/policy", {"never_store": never_store})
    assert (refused.status_code, cause in refused.json()["detail"]) == (422, True), refused.text


def test_a_key_sets_only_the_policies_that_it_reaches(with_key, user):
    own, paused = with_key(user_id=user), {"paused": True}
    assert own.set_policy(**paused)["paused"]
    assert own.api.put("/policy", json=paused).status_code == 403
    assert own.api.put("/policy", json=paused | {"user_id": "another"}).status_code == 403
    for rights in ({"agent_id": "tutor"}, {"read_only": True}):
        assert with_key(**rights).try_call("PUT", "/policy", paused).status_code == 403


def test_a_policy_travels_with_its_user_and_is_erased_with_them(me, other):
    me.set_policy(never_store=[MERGER])
    ok(other.api.post("/import", params={"user_id": other.user}, content=me.export()))
    ok(me.api.delete(f"/users/{me.user}"))
    assert (other.get("/policy")["never_store"], me.get("/policy")["never_store"]) == ([MERGER], [])
