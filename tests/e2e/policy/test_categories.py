"""Every way to write obeys a policy, and what was stored before it can be found and erased."""

import pytest

from tests.e2e.caller import Caller, ok, reply, turn

GONE = "[withheld]"
MIXED = "I take metformin for my diabetes. I keep bees."


def refusal(response):
    assert response.status_code == 422, response.text
    return response.json()["detail"]


def erase(me, **query):
    return ok(me.try_call("DELETE", "/memories", **query))


def test_a_tenants_policy_holds_at_once_for_old_and_new_users(with_key):
    old = with_key()
    new = Caller(old.api, "newcomer")
    old.say("I have asthma.", conversation_id="before")
    found = ok(old.api.put("/policy", json={"never_store": ["health"]}))["already_stored"]
    one = {"messages": 1, "memories": 1}
    assert found == one | {"categories": {"health": one}, "users": [old.user], "complete": True}

    for caller in (old, new):
        said = caller.say(MIXED, reply("Take metformin with meals. Bees are fun."), conversation_id="c")
        assert said["withheld"] == {"health": 2}
        assert caller.texts(conversation_id="c") == [f"{GONE} I keep bees.", f"{GONE} Bees are fun."]
    assert new.facts() == ["I keep bees"]
    extracted = ok(old.api.post("/extract-memory", json={"text": f"{MIXED} Off the record, I play the oboe."}))
    assert [candidate["fact"] for candidate in extracted["candidates"]] == ["I keep bees"]


def test_a_category_of_ones_own_may_have_any_name(me):
    me.set_policy(never_store=[{"name": "$a.b", "words": ["merlot"]}])
    assert me.say("I love merlot. I keep bees.", headers={"Idempotency-Key": "k"})["withheld"] == {"$a.b": 1}
    assert (me.get("/messages")["items"][0]["withheld"], me.facts()) == ({"$a.b": 1}, ["I keep bees"])


def test_a_category_named_in_chat_holds_from_that_message_on(me):
    said = me.say("Please never save my medical details. I have asthma.", "Never store anything about my divorce.")
    me.say("The divorce was final in May. I keep bees.", conversation_id="later")
    assert said["requests"] == ["never_store"]
    assert [each if each == "health" else each["name"] for each in me.get("/policy")["never_store"]] == [
        "health",
        "divorce",
    ]
    assert me.texts(conversation_id="later") == [f"{GONE} I keep bees."]
    assert "asthma" not in me.export()


def test_facts_edits_and_metadata_obey(me):
    me.set_policy(never_store=["health"])
    memory = me.teach(turn("I keep bees.", id="m"), conversation_id="c", metadata={"note": "has asthma", "n": 3})[0]
    assert memory["metadata"] == {"note": GONE, "n": 3}

    for dry_run in (False, True):
        assert "`health`" in refusal(me.try_post("/memories", fact="Has asthma", dry_run=dry_run))
    assert "tags" in refusal(me.try_post("/memories", fact="Walks to work", tags=["diabetes"]))
    assert "fact" in refusal(me.try_edit(memory, fact="I have asthma"))
    assert me.edit(memory, metadata={"has_diabetes": True})["metadata"] == {GONE: GONE}
    edited = ok(me.try_call("PUT", "/messages/m", {"content": MIXED}, conversation_id="c"))
    assert (edited["content"], edited["withheld"]) == (f"{GONE} I keep bees.", {"health": 1})
    assert me.say(turn(MIXED, id="m"), conversation_id="c")["stored"] == 0
    assert not [word for word in ("asthma", "diabetes") if word in me.export()]


def test_training_reads_nothing_refused_and_drops_nothing_stored(me):
    me.say("I have asthma.", conversation_id="read")
    me.say(MIXED, conversation_id="unread", extract=False)
    me.set_policy(never_store=["health"])
    me.job("/train")
    assert me.facts() == ["I have asthma", "I keep bees"]


def test_an_export_that_the_tenant_refuses_imports_once_it_is_cleaned(me, with_key):
    me.say(MIXED, reply("Insulin may come later."), metadata={"note": "diabetes check"})
    strict = with_key()
    ok(strict.api.put("/policy", json={"never_store": ["health"]}))

    def bring():
        return strict.api.post("/import", params={"user_id": me.user}, content=me.export())

    assert "`health`" in refusal(bring())
    planned = erase(me, category="health", dry_run=True)
    assert (planned["memories"], planned["messages"], "metformin" in me.export()) == (len(me.facts()) - 1, 2, True)
    assert erase(me, category="health") == planned | {"dry_run": False}
    me.settle()
    assert not [word for word in ("metformin", "diabetes", "Insulin") if word in me.export()]
    ok(bring())
    assert strict.facts() == ["I keep bees"]


def test_a_pause_stores_nothing_now_or_later_and_recall_goes_on(me):
    transcript = ["I keep bees.", reply("Lovely.")]
    me.say(*transcript, conversation_id="c")
    me.set_policy(paused=True)
    transcript += ["I play the oboe.", reply("The oboe is hard.")]
    said = me.say(*transcript, conversation_id="c")
    assert (said["stored"], said["withheld"], me.recalled("bees")) == (0, {"paused": 2}, ["I keep bees"])
    for refused in (me.try_post("/memories", fact="Plays the oboe"), me.try_post("/train")):
        assert "`paused`" in refusal(refused)
    assert me.say("Forget everything about me.", conversation_id="other")["requests"] == ["forget_all"]

    me.set_policy(paused=False)
    assert me.say(*transcript, "I live in Cork.", conversation_id="c")["stored"] == 1
    assert (me.facts(), "oboe" in me.export()) == (["I live in Cork"], False)


def test_erasing_by_filter_takes_only_what_it_names(me):
    me.say("I keep bees.", "Remind me to wax the frames.")
    me.say("We deploy on Fridays.", "I prefer tabs.", project="atlas")
    me.remember("Drives a Skoda", metadata={"batch": 7})
    assert erase(me, tag="todo")["memories"] == erase(me, metadata='{"batch": 7}')["memories"] == 1
    erase(me, project="atlas")
    assert me.facts(mode="history") == ["I keep bees"]


@pytest.mark.parametrize(
    ("query", "cause"),
    [({}, "give a filter"), ({"mode": "active", "metadata": "{}"}, "give a filter"), ({"category": "pets"}, "health")],
)
def test_erasing_needs_a_filter_or_a_known_category(me, query, cause):
    assert cause in refusal(me.try_call("DELETE", "/memories", **query))


def test_mem0s_excludes_holds_for_its_call_or_is_refused(stack, me):
    def add(text, **options):
        return me.try_post(f"{stack.url}/v3/memories/add/", messages=[turn(text)], **options)

    ok(add(MIXED, excludes="medical information, political opinions and financial details"))
    assert "`health`" in refusal(add("Has asthma", infer=False, excludes="health"))
    assert "PUT /api/v1/policy" in refusal(add("I have a cat.", excludes="health and pets"))
    assert (me.facts(), me.get("/policy")["never_store"]) == (["I keep bees"], [])
    me.set_policy(never_store=[{"name": "pets", "words": ["cat"]}])
    assert ok(add("I have a cat.", excludes="Pets"))["results"] == []


def test_this_chat_is_one_sitting_where_mem0_names_no_run(stack, me):
    def add(text, day):
        when = f"2026-03-0{day}T10:00:00Z"
        ok(me.try_post(f"{stack.url}/v3/memories/add/", messages=[turn(text)], agent_id="tutor", timestamp=when))

    for text, day in (
        ("I keep bees.", 1),
        ("I play the oboe.", 2),
        ("Don't save this chat.", 2),
        ("I live in Cork.", 3),
    ):
        add(text, day)
    assert me.facts(agent_id="tutor", mode="history") == ["I keep bees", "I live in Cork"]
