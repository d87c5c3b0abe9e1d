"""What an operator asks of every user at once, and how much of it each key is told."""

from contextlib import ExitStack

import pytest

from tests.e2e.caller import Caller, ok
from tests.stacks import api_client, database, fail_messages


@pytest.fixture
def with_key(stack, api, user):
    """`with_key(**rights)`: a client on this test's own tenant."""
    with ExitStack() as clients:

        def client(**rights):
            opened = clients.enter_context(api_client(stack))
            opened.headers["X-API-Key"] = ok(api.post("/keys", json={"tenant": user} | rights))["key"]
            return opened

        yield client


def walk(client, path, **query):
    """Every item, one page for each."""
    page = ok(client.get(path, params=query | {"limit": 1}))
    items = page["items"]
    while page["next_cursor"]:
        page = ok(client.get(path, params=query | {"limit": 1, "cursor": page["next_cursor"]}))
        items += page["items"]
    assert page["total"] == len(items)
    return items


def test_failed_messages_are_counted_listed_and_retried_as_far_as_the_key_reaches(stack, api, user, with_key):
    admin, anas, coach = with_key(), with_key(user_id="ana", also=["ben"]), with_key(agent_id="coach")
    for name in ("ana", "ben", "cleo", "erased"):
        Caller(admin, name).say(f"Hello from {name}", conversation_id="c")
    Caller(admin, "ana").say("Hello in private", scope="agent", agent_id="tutor")
    fail_messages(stack, tenant=user)
    with database(stack) as db:  # As between a user's erasure and the purge of their records.
        db.spaces.delete_one({"tenant": user, "user_id": "erased"})

    def failed(client, **query):
        return [message["user_id"] for message in walk(client, "/messages", status="failed", **query)]

    assert failed(admin, all_scopes=True) == ["ana", "ben", "cleo", "ana"]
    assert (failed(anas), failed(coach)) == (["ana", "ben"], ["ana", "ben", "cleo"])
    assert "cleo" not in failed(api)
    assert ok(anas.get("/stats"))["messages"]["failed"] == 2

    assert with_key(read_only=True).post("/messages/retry", json={}).status_code == 403
    assert ok(anas.post("/messages/retry", json={})) == {"retried": 1}
    assert ok(coach.post("/messages/retry", json={})) == {"retried": 2}
    assert failed(admin, all_scopes=True) == ["ana"]


@pytest.mark.parametrize(
    ("method", "path", "fields", "cause"),
    [
        ("GET", "/messages", {}, "user_id"),
        ("GET", "/messages", {"status": "failed", "conversation_id": "c"}, "user_id"),
        ("GET", "/messages", {"user_id": "ana", "message_id": "1"}, "conversation_id"),
        ("POST", "/messages/retry", {"conversation_id": "c"}, "user_id"),
        ("DELETE", "/users", {}, "user_id"),
    ],
)
def test_a_call_that_names_too_little_is_refused(api, method, path, fields, cause):
    response = api.request(method, path, **{"json" if method == "POST" else "params": fields})
    assert (response.status_code, cause in response.json()["detail"]) == (422, True)


def test_jobs_are_listed_latest_first_to_the_keys_that_may_see_them(stack, user, with_key):
    admin, anas, coach = with_key(), with_key(user_id="ana"), with_key(agent_id="coach")
    Caller(admin, "ana").say("Hello")
    training = Caller(admin, "ana").job("/train")
    Caller(coach, "ben").job("/train")
    gc = Caller(admin, None).job("/maintenance/gc")

    def listed(client, **query):
        return [(job["kind"], job["user_id"]) for job in walk(client, "/jobs", **query)]

    assert listed(admin) == [("gc", None), ("train", "ben"), ("train", "ana")]
    assert listed(anas) == listed(admin, user_id="ana") == [("train", "ana")]
    assert listed(coach) == [("train", "ben")]
    assert anas.get("/jobs", params={"user_id": "ben"}).status_code == 403
    assert listed(admin, running=True) == []

    with database(stack) as db:
        db.jobs.update_one({"_id": gc["id"]}, {"$set": {"status": "running"}})
        # No sweeper sends a message that was queued in the future.
        held = {"status": "pending", "jobs": [training["id"]], "queued_at": {"$toDate": "9000-01-01"}}
        db.messages.update_many({"tenant": user}, [{"$set": held}])
    running = listed(admin, running=True)
    ok(admin.delete("/users/ana"))
    assert running == [("gc", None), ("train", "ana")]


def test_a_user_whose_id_cannot_stand_in_a_path_is_erased(with_key):
    dots = Caller(with_key(), "..")
    dots.say("I like plums.")
    assert ok(dots.try_call("DELETE", "/users")) == {"messages": 1, "memories": 1}
