from tests.e2e.caller import Caller, ok, turn
from tests.stacks import api_client


def test_training_replays_the_latest_conversations(me):
    fruits = ["plums", "figs", "kale", "dates", "limes", "pears"]
    for day, fruit in enumerate(fruits, 1):
        me.say(turn(f"I like {fruit}.", timestamp=f"2025-02-0{day}"), conversation_id=fruit, extract=False)
    assert (me.facts(), me.search("plums")["messages"][0]["content"]) == ([], "I like plums.")
    first, again = me.job("/train"), me.job("/train", conversations="all")
    assert (first["conversations"], first["messages"], first["processed"], first["outcomes"]["new"]) == (5, 5, 5, 5)
    assert (again["outcomes"]["new"], again["outcomes"]["duplicate"]) == (1, 5)
    assert {memory["standing"] for memory in me.memories()} == {"stated"}
    assert me.api.get(f"/jobs/{first['id']}").json() == first


def test_training_an_unknown_user_is_done_at_once(me):
    assert me.job("/train")["messages"] == 0


def test_expiry_holds_at_once_and_gc_does_what_its_dry_run_said(me):
    me.say(turn("Remind me to return the ladder.", timestamp="2024-01-01"))
    me.remember("Likes plums")
    assert (me.facts(), me.get("/stats")["memories"]) == (
        ["Likes plums"],
        {"active": 1, "superseded": 0, "archived": 1},
    )
    before = me.export()
    plan = me.job("/maintenance/gc", dry_run=True)
    assert (plan["outcomes"], me.export()) == ({"archived": 1}, before)
    assert me.job("/maintenance/gc")["changes"] == plan["changes"]
    assert me.job("/maintenance/gc")["changes"] == []
    assert me.edit(me.memory("ladder", mode="latest"), status="active")["status"] == "active"


def test_distilling_makes_a_runs_lasting_facts_the_users(me):
    me.say("I live in Accra.")
    me.say("I moved to Vigo.", "Remind me to buy string.", scope="run", run_id="r")
    assert me.memory("Vigo", run_id="r")["expires_at"]
    plan = me.job("/maintenance/distill", dry_run=True)
    assert (plan["outcomes"], me.facts()) == ({"distilled": 1}, ["I live in Accra"])
    assert me.job("/maintenance/distill")["changes"] == plan["changes"]
    me.job("/train", run_id="r")
    assert [(m["fact"], m["scope"], m["expires_at"]) for m in me.memories()] == [("I moved to Vigo", "user", None)]
    assert len(me.facts(run_id="r")) == 2


def test_a_rebuild_changes_nothing_that_callers_see(me):
    me.say("I like plums.", "I live in Accra.")
    before = me.memories()
    assert me.job("/maintenance/rebuild")["outcomes"] == {"embedded": 4}
    assert (me.memories(), me.search("fruit")["memories"][0]["fact"]) == (before, "I like plums")


def test_memories_outlive_their_messages(me, stack, another_stack):
    me.say(turn("I live in Accra.", timestamp="2020-01-01"), conversation_id="old")
    me.say("I like plums.")
    shared = {"namespace": stack.settings.namespace, "message_retention_days": 30}
    with another_stack(["gateway"], **shared) as strict, api_client(strict) as api:
        assert Caller(api, me.user).job("/maintenance/gc")["outcomes"] == {"deleted": 1}
    assert (me.texts(), me.facts()) == (["I like plums."], ["I like plums", "I live in Accra"])
    assert me.try_call("DELETE", "/conversations/old").json() == {"messages": 0, "memories": 1}


def test_editing_a_message_leaves_its_distilled_claim_the_users(me):
    me.say(turn("I live in Oslo.", id=1), conversation_id="c", scope="run", run_id="r")
    me.job("/maintenance/distill")
    ok(me.try_call("PUT", "/messages/1", {"content": "I live in Oslo. I like tea."}, conversation_id="c", run_id="r"))
    assert [(memory["fact"], memory["expires_at"]) for memory in me.memories()] == [("I live in Oslo", None)]


def test_a_rebuild_during_training_loses_no_vector(me):
    me.say(*[f"Is room {number} free?" for number in range(150)])
    me.post("/train")
    me.job("/maintenance/rebuild")
    me.settle()
    assert me.job("/maintenance/rebuild", dry_run=True)["outcomes"] == {"embedded": 150}


def test_what_the_user_asked_to_forget_is_forgotten_once_distilled(me):
    me.say("I live in Leeds.", scope="run", run_id="r")
    me.say("Forget about Leeds.")
    me.job("/maintenance/distill")
    me.settle()
    assert me.facts() == []
