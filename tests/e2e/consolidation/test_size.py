"""Messages with very many facts, and facts with very many repeats."""

import json
from itertools import islice, product

from tests.e2e.caller import ok, turn

WORDS = ["".join(letters) for letters in islice(product("bdfklmnptz", "aiou", "bdgkvz", "aou", "mnrx"), 0, None, 4)]


def at(minute, text, **fields):
    return turn(text, timestamp=f"2025-01-01T{minute // 60:02}:{minute % 60:02}:00Z", id=minute, **fields)


def records(me, kind):
    return [line["record"] for line in map(json.loads, me.export().splitlines()) if line["kind"] == kind]


def test_a_dense_message_is_committed_in_pages_and_read_again_unchanged(me):
    text = " ".join(f"I own a {word} bicycle." for word in WORDS[:400])
    me.say(turn(text, id=1), conversation_id="c", wait=False)
    me.settle()
    before = me.memories(limit=1000)
    assert (len(before), max(len(entry["statements"]) for entry in records(me, "entry"))) == (400, 300)
    me.post("/train")
    me.settle()
    assert me.memories(limit=1000) == before


def test_old_repeats_are_counted_and_still_take_part(me):
    for start in (0, 120, 240):
        me.say(*(at(minute, "I live in Porto.") for minute in range(start, start + 120, 2)), conversation_id="c")
    memory = me.memory("Porto")
    assert (memory["source_count"], len(records(me, "memory")[0]["sources"])) == (180, 100)

    me.say(at(21, "I moved to Riga."), conversation_id="late")
    early, _, late = me.memories(mode="history", sort="oldest")
    assert (early["source_count"], late["source_count"], late["id"]) == (11, 169, memory["id"])

    ok(me.try_call("DELETE", "/conversations/late"))
    ok(me.try_call("DELETE", "/messages/40", conversation_id="c"))
    assert [(m["id"], m["source_count"]) for m in me.memories(mode="history")] == [(memory["id"], 179)]

    me.say("I moved to Oslo.")
    assert all(
        message["outdated"] for message in me.search("Porto", top_k=100)["messages"] if "Porto" in message["content"]
    )
    me.erase(memory)
    assert "Porto" not in me.export()
