"""A secret that only the turn before gives away, when each turn comes in a request of its own."""

import pytest


@pytest.mark.parametrize(
    ("turns", "stored"),
    [
        ([("user", "My password is hunter2!x"), ("assistant", "Got it, hunter2!x.")], "Got it, [redacted]."),
        ([("assistant", "What's your PIN?"), ("user", "4821")], "[redacted]"),
        ([("assistant", "What's your passport number?"), ("user", "710244918")], "[redacted]"),
        ([("user", "My SSN is 412559087"), ("assistant", "Got it, 412559087.")], "Got it, [redacted]."),
        ([("user", "I live at number 4821"), ("assistant", "Got it, 4821.")], "Got it, 4821."),
    ],
)
def test_a_turn_is_read_with_the_stored_one_before_it(api, user, turns, stored):
    for role, content in turns:
        body = {"user_id": user, "messages": [{"role": role, "content": content}]}
        # The second is a retry, which must be screened to the same text.
        for _ in range(2):
            api.post("/messages", json=body, headers={"Idempotency-Key": role}).raise_for_status()
    assert api.get("/messages", params={"user_id": user}).json()["items"][-1]["content"] == stored


def test_a_secret_is_known_again_in_the_users_other_conversations(me, other):
    me.say("My password is sunflower, and the door code is 4821.", conversation_id="a")
    later = ["Hello again.", "Was it 4821?", "I grew a sunflower.", "No luck, sunflower was rejected."]
    for text in later:
        me.say(text, conversation_id="b", wait=False)
    stored = ["Hello again.", "Was it [redacted]?", "I grew a sunflower.", "No luck, [redacted] was rejected."]
    assert me.texts(conversation_id="b") == stored
    assert me.say(*later, conversation_id="b")["stored"] == 0
    other.say("Was it 4821?", wait=False)
    assert other.texts() == ["Was it 4821?"]
