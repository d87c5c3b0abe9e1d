"""Small requests that arrive together share a transaction, and each still gets its own answer."""

from concurrent.futures import ThreadPoolExecutor

from tests.stacks import counts, eventually

USERS, TURNS = 8, 5


def post(api, user, text, message_id, **headers):
    turn = {"role": "user", "content": text, "id": message_id}
    return api.post("/messages", json={"user_id": user, "messages": [turn]}, headers=headers)


def texts(api, user):
    return sorted(message["content"] for message in api.get("/messages", params={"user_id": user}).json()["items"])


def test_a_refused_request_or_a_retry_changes_nothing_for_those_beside_it(api, user):
    users = [f"{user}-{number}" for number in range(USERS)]
    post(api, user, "First words.", "taken").raise_for_status()
    calls = []
    for turn in range(TURNS):
        calls.append((user, "Other words.", "taken", f"refused-{turn}"))
        calls += 2 * [(name, f"Turn {turn} of {name}.", None, f"turn-{turn}") for name in users]

    with ThreadPoolExecutor(16) as pool:
        replies = list(pool.map(lambda call: post(api, *call[:3], **{"Idempotency-Key": call[3]}), calls))

    assert [reply.status_code for reply in replies] == [409 if call[0] == user else 202 for call in calls]
    assert texts(api, user) == ["First words."]
    for name in users:
        assert texts(api, name) == [f"Turn {turn} of {name}." for turn in range(TURNS)]
        assert api.get("/conversations", params={"user_id": name}).json()["total"] == 1
        eventually(lambda name=name: counts(api, name)["done"] == TURNS)
