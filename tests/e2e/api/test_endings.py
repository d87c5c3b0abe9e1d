"""Keys, what ended a memory, restoring it, and memories that lapse."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.e2e.caller import ok, turn

BY_RULE = "I live in Porto.", "I moved to Vigo."
BY_JUDGE = "I love jazz.", "I can't listen to jazz these days, it bores me."


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


def now_of(me, memory):
    return ok(me.api.get(f"/memories/{memory['id']}"))


def ending_words(me, memory):
    ending = now_of(me, memory)["ended_by"]
    message = me.get(f"/messages/{ending['message_id']}", conversation_id=ending["conversation_id"])
    return ending["by"], message["content"][slice(*ending["span"])].rstrip(".")


@pytest.mark.parametrize("later", ["Bevorzugt jetzt helle Farben", "明るい配色が好き", "Does not prefer dark colours"])
def test_a_key_replaces_in_any_wording_or_language(me, later):
    old = me.remember("Prefers dark colours", key="配色")
    result = me.post("/memories", fact=later, key="配色")
    assert (result["outcome"], result["memory"]["key"]) == ("supersedes", "配色")
    assert now_of(me, old)["superseded_by"] == result["memory"]["id"]
    assert ending_words(me, old) == ("key", later)
    assert me.facts(key="配色") == me.recalled(later, key="配色") == [later]
    assert me.facts(key="another") == []


def test_the_same_text_under_two_keys_is_two_memories(me):
    for key in ("home", "billing"):
        me.remember("I live in Porto", key=key)
    assert me.post("/memories", fact="I live in Porto", key="home")["outcome"] == "duplicate"
    me.remember("I live in Vigo", key="home")
    assert {memory["key"]: memory["fact"] for memory in me.memories()} == {
        "home": "I live in Vigo",
        "billing": "I live in Porto",
    }


def test_a_key_holds_within_its_project_and_in_the_order_of_saying(me):
    me.remember("Tabs", key="indent", project="atlas")
    me.remember("Two spaces", key="indent", project="birch", agent_id="one")
    me.remember("Four spaces", key="indent", project="birch", agent_id="another")
    late = me.post("/memories", fact="Eight spaces", key="indent", project="birch", timestamp=days_ago(9))
    assert late["outcome"] == "historical"
    assert me.facts(key="indent") == ["Four spaces", "Tabs"]


def test_a_key_and_chat_replace_each_other(me):
    me.say("I live in Porto.")
    me.remember("I live in Vigo", key="home")
    assert me.facts() == ["I live in Vigo"]
    me.say("I live in Vigo.", "I moved to Pune.", project="atlas")
    me.say("I live in Vigo.")
    assert me.facts(key="home") == ["I live in Vigo"]
    me.say("I moved to Graz.")
    assert me.facts() == ["I moved to Graz", "I moved to Pune"]


def test_chat_only_questions_a_keyed_fact_of_several_claims(me):
    me.remember("I live in Vigo and I keep bees", key="about")
    me.say("I moved to Graz.")
    assert me.facts(key="about") == ["I live in Vigo and I keep bees"]
    assert "Graz" in me.post("/context", query="bees")["text"]
    me.remember("I live in Graz and I keep bees", key="about")
    assert me.facts(key="about") == ["I live in Graz and I keep bees"]


def test_chat_replaces_an_older_keyed_fact_that_arrives_after_it(me):
    me.say("I moved to Graz.")
    result = me.post("/memories", fact="I live in Vigo", key="home", timestamp=days_ago(9))
    assert (result["outcome"], me.facts()) == ("historical", ["I moved to Graz"])


def test_a_new_value_leaves_a_keyed_denial_alone(me):
    me.remember("I don't work at Fjord Foods", key="check")
    me.say("I work at Fernhill Mill.")
    assert len(me.facts()) == 2


def test_a_rewording_keeps_the_key(me):
    me.edit(me.remember("Tabs", key="indent"), fact="Wide tabs")
    me.remember("Spaces", key="indent")
    assert me.facts() == ["Spaces"]


@pytest.mark.parametrize(("by", "said"), [("rule", BY_RULE), ("judge", BY_JUDGE)])
def test_a_restored_memory_outlives_training_and_a_repeat(me, by, said):
    [old] = me.teach(said[0])
    me.say(f"Guess what! {said[1]}")
    decider, words = ending_words(me, old)
    assert decider == by
    assert words and words in said[1]

    restored = me.edit(old, status="active")
    assert [restored[name] for name in ("status", "ended_by", "valid_to", "superseded_by")] == ["active", *[None] * 3]
    active = me.facts()
    me.job("/train")
    assert me.facts() == active
    assert me.teach(said[0])[0]["id"] == old["id"]
    assert now_of(me, old)["status"] == "active"


def test_a_restored_memory_can_be_ended_by_new_words(me):
    old, _ = me.teach(*BY_RULE)
    me.edit(old, status="active")
    assert me.facts() == ["I live in Porto", "I moved to Vigo"]
    me.say("I moved to Graz.")
    assert me.facts() == ["I moved to Graz"]


def test_a_memory_that_a_key_replaced_is_restored(me):
    old = me.remember("Tabs", key="indent")
    me.remember("Spaces", key="indent")
    assert me.edit(old, status="active")["status"] == "active"
    me.remember("Whatever the file has", key="indent")
    assert me.facts() == ["Whatever the file has"]


def test_a_restored_memory_stays_so_in_an_export(me, other):
    me.edit(me.teach(*BY_RULE)[0], status="active")
    ok(me.api.post("/import", params={"user_id": other.user}, content=me.export()))
    other.job("/train")
    assert other.facts() == ["I live in Porto", "I moved to Vigo"]


def test_a_caller_who_archives_is_named_until_it_is_restored(me):
    memory = me.remember("Keeps bees")
    assert memory["ended_by"] is None
    ending = me.edit(memory, status="archived")["ended_by"]
    assert ending == {"conversation_id": None, "message_id": None, "span": None, "by": "caller"}
    assert me.edit(memory, status="active")["ended_by"] is None


@pytest.mark.parametrize(
    ("text", "query", "lasts", "holds_after", "lapsed_after"),
    [
        ("I have a cold.", "cold", "passing", 2, 20),
        ("I'm off work for six weeks.", "off work", "passing", 30, 50),
        ("I'm flying to Oslo in ten days.", "Oslo", "planned", 5, 13),
    ],
)
def test_what_passes_lapses_and_its_message_stays(me, other, text, query, lasts, holds_after, lapsed_after):
    [fresh] = other.teach(turn(text, timestamp=days_ago(holds_after)))
    assert (fresh["lasts"], fresh["status"]) == (lasts, "active")
    [stale] = me.teach(turn(text, timestamp=days_ago(lapsed_after)))
    assert (stale["status"], stale["ended_by"]) == ("archived", None)
    found = me.search(query)
    assert (found["memories"], [hit["content"] for hit in found["messages"]]) == ([], [text])
    assert len(me.memories(as_of=days_ago(lapsed_after - 1))) == 1
    me.job("/maintenance/gc")
    assert now_of(me, stale)["ended_by"] is None
    assert me.edit(stale, status="active")["expires_at"] is None


def test_a_lapsed_memory_holds_again_when_it_is_said_again(me):
    me.say(turn("I have a cold.", timestamp=days_ago(60)))
    me.say("I have a cold.")
    assert me.facts() == ["I have a cold"]


def test_a_past_event_neither_lapses_nor_is_replaced(me):
    me.say(turn("I visited Rome last year.", timestamp=days_ago(400)), "I visited Oslo last month.")
    assert [(memory["lasts"], memory["expires_at"]) for memory in me.memories()] == [("past", None)] * 2
