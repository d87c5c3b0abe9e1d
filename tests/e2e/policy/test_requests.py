"""What users ask for in chat is honoured without any policy."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.e2e.caller import ok, reply, turn
from tests.stacks import database

GONE = "[withheld]"


def asked(me):
    return [change["action"] for change in me.get("/changes")["items"] if change["kind"] == "request"]


def test_an_aside_is_withheld_with_its_answer_and_later_echoes(me):
    said = me.say("I keep bees. Don't save this, but I have lupus.", metadata={"topic": "lupus", "app": "web"})
    me.say(reply("That sounds hard."))
    me.say("Which hive should I buy?")
    me.say(reply("Get a top-bar hive. With lupus you should avoid lifting."))

    assert (said["withheld"], said["requests"], asked(me)) == (
        {"off_the_record": 1},
        ["off_the_record"],
        said["requests"],
    )
    assert me.texts() == [f"I keep bees. {GONE}", GONE, "Which hive should I buy?", f"Get a top-bar hive. {GONE}"]
    first = me.get("/messages")["items"][0]
    assert (first["withheld"], first["metadata"]) == ({"off_the_record": 1}, {"topic": GONE, "app": "web"})
    assert me.facts() == ["I keep bees"]


def test_this_chat_covers_before_and_after_until_it_is_lifted(me):
    me.say("I live in Cork.", conversation_id="other")
    me.say("I work at Norvik.", reply("Norvik is a fine firm."), conversation_id="c")
    me.remember("Drives a Skoda", conversation_id="c")
    for text in ("Please don't keep this conversation.", "I play the oboe."):
        me.say(text, conversation_id="c")
    assert me.try_post("/memories", fact="Plays the oboe", conversation_id="c").status_code == 422
    me.say("You can remember again now. I keep bees.", conversation_id="c")

    assert me.facts(mode="history") == ["I keep bees", "I live in Cork"]
    assert not [word for word in ("Norvik", "Skoda", "oboe") if word in me.export()]


@pytest.mark.parametrize("together", [True, False])
def test_that_takes_back_the_last_turn_and_its_answer(me, together):
    turns = [
        "I keep bees.",
        "I work at Norvik.",
        reply("How is Norvik?"),
        "Please don't store that.",
        "I live in Cork.",
    ]
    for some in [turns] if together else zip(turns):
        me.say(*some, conversation_id="c")
    assert me.facts(mode="history") == ["I keep bees", "I live in Cork"]
    assert "Norvik" not in me.export()


def test_a_stored_fact_that_is_named_is_archived_even_off_the_record(me):
    me.say("I live in Cork. I keep bees.", conversation_id="before")
    me.say("Let's go off the record.", "Forget that I keep bees.", "Forget that I have lupus.", conversation_id="c")
    assert me.facts() == ["I live in Cork"]
    assert "lupus" not in me.export()


def test_forgetting_everything_archives_what_came_before_whenever_it_arrives(me):
    me.say("I live in Cork.", reply("Cork has a fine harbour."), "Which harbour is the deepest?", conversation_id="a")
    me.say("I play the oboe.", conversation_id="a", agent_id="tutor", scope="agent")
    said = me.say("I keep bees.", "Forget all you know about me. My name is Oriel.", reply("I've dropped Cork."))
    me.say(turn("I work at Norvik.", timestamp=(datetime.now(UTC) - timedelta(days=9)).isoformat()), imported=True)

    assert (said["requests"], asked(me)) == (["forget_all"], ["forget_all"])
    assert me.facts(all_scopes=True) == ["My name is Oriel"]
    assert me.memory("Cork", mode="history")["ended_by"]["message_id"] == said["message_ids"][1]
    for query in ("Which harbour is the deepest?", "Where did I use to live?", "What did we talk about?"):
        assert not [word for word in ("harbour", "Cork", "bees", "Norvik") if word in me.context(query)["text"]]
    assert me.search("harbour")["messages"] == []

    me.job("/train", conversations="all")
    me.say("I keep bees.")
    me.edit(me.memory("Cork", mode="history"), status="active")
    assert (me.facts(), asked(me)) == (["I keep bees", "I live in Cork", "My name is Oriel"], ["forget_all"])


def test_a_request_to_erase_is_reported_again_to_a_retry(me):
    me.say("I keep bees.")
    for _ in range(2):
        assert me.say("Please delete all my data.", headers={"Idempotency-Key": "k"})["requests"] == ["erase"]
    assert (me.facts(), me.facts(mode="history"), asked(me)) == ([], ["I keep bees"], ["erase"])


def test_a_worker_finishes_what_a_gateway_left_undone(stack, me):
    me.say("I keep bees.", "Never store my political views.")
    me.set_policy(never_store=[])
    with database(stack) as db:
        undone = {"$set": {"status": "failed", "due": {"never_store": [{"name": "politics"}]}}}
        space = db.spaces.find_one({"user_id": me.user})["_id"]
        assert db.messages.update_one({"space": space, "number": 1}, undone).modified_count
    me.post("/messages/retry")
    me.settle()
    assert me.get("/policy")["never_store"] == ["politics"]


def test_only_the_user_asks_for_everyone(me, other):
    me.say(turn("I live in Cork.", name="Ana"), turn("I play the oboe.", name="Bo"), conversation_id="c")
    for said in ("Delete my data.", "Never store my health data.", "Don't remember this chat."):
        assert me.say(turn(said, name="Bo"), conversation_id="c")["requests"] == []
    me.say(turn("I keep bees.", name="Ana"), turn("I drive a Skoda.", name="Bo"), conversation_id="c")
    assert me.say("Forget everything about me.", imported=True)["requests"] == []
    assert me.say(reply("Forget everything about me."))["requests"] == []
    assert [(memory["speaker"], memory["status"]) for memory in me.memories(mode="history")] == [("Ana", "active")] * 2
    assert me.get("/policy")["never_store"] == []

    other.say(turn("I live in Cork.", name="Ana"))
    assert other.say(turn("Delete my data.", name="Ana"))["requests"] == ["erase"]


def test_an_agents_key_forgets_only_what_it_sees(with_key):
    me, tutor = with_key(), with_key(agent_id="tutor")
    me.say("I live in Cork.")
    me.say("I play the oboe.", agent_id="coach", scope="agent")
    tutor.say("I keep bees.", "Forget everything about me.", scope="agent")
    assert me.facts(all_scopes=True) == ["I play the oboe"]


@pytest.mark.parametrize("conversation", [{"conversation_id": "c"}, {}], ids=["named", "unnamed"])
def test_a_growing_transcript_brings_nothing_back_and_asks_nothing_twice(me, conversation):
    users = [
        "Off the record, I have lupus and my PIN is 4821.",
        "I drive a Skoda. Don't keep this, but I owe Norvik money.",
        "Forget everything about me.",
        "I play the oboe.",
        "Don't remember this chat.",
        "Back on the record.",
        "I keep bees.",
        "I live in Cork.",
    ]
    transcript, requests = [], []
    for number, text in enumerate(users):
        transcript += [text, reply(f"Noted, as number {number}{'!' * number}")]
        said = me.say(*transcript, **conversation)
        assert said["stored"] == 2, text
        requests += said["requests"]
    assert requests == asked(me) == ["off_the_record", "off_the_record", "forget_all", "off_the_record"]
    assert me.facts(mode="history") == ["I keep bees", "I live in Cork"]
    assert not [word for word in ("lupus", "Norvik", "Skoda", "oboe") if word in me.export()]


def test_a_new_exchange_is_not_taken_for_a_withheld_one_of_its_length(me):
    first, second = "Off the record, I snore.", "I keep bees and chickens"
    assert len(first) == len(second)
    for text, answer in ((first, "I see."), (second, "How many do you have?")):
        assert me.say(text, reply(answer), conversation_id="c")["stored"] == 2


def test_being_off_the_record_and_forgotten_travels_in_an_export(me, other):
    me.say("Which harbour is the deepest?", "Forget everything about me.", "Go off the record.", conversation_id="c")
    ok(other.api.post("/import", params={"user_id": other.user}, content=me.export()))
    assert other.say("I keep bees.", conversation_id="c")["withheld"] == {"off_the_record": 1}
    assert "harbour" not in other.context("Which harbour is the deepest?")["text"]
