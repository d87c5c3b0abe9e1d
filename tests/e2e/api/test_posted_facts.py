"""Facts that callers post: with several claims, about the user by name, and again under other labels."""

import pytest

from tests.e2e.caller import turn

BOTH = "I live in Porto and I work at Fernhill Mill"
JOB = "I work at Fernhill Mill"


def test_several_claims_are_one_memory_until_one_of_them_ends(me):
    whole = me.remember(BOTH, metadata={"form": 7})
    assert me.facts(mode="history") == [BOTH]
    me.say(turn("I moved to Vigo.", id="move"), conversation_id="c")
    assert me.facts() == ["I moved to Vigo", JOB]
    assert me.memory("Fernhill")["metadata"] == {"form": 7}
    ended = me.memory(BOTH, mode="history")
    assert (ended["id"], ended["status"], ended["ended_by"]["message_id"]) == (whole["id"], "superseded", "move")
    me.job("/train")
    assert me.facts() == ["I moved to Vigo", JOB]
    me.try_call("DELETE", "/messages/move", conversation_id="c").raise_for_status()
    assert me.facts(mode="history") == [BOTH]


def test_several_claims_each_replace_what_was_known(me):
    me.say("I live in Graz.", "I work at Fjord Foods.")
    me.remember(BOTH)
    assert me.facts() == [BOTH]


def test_forgetting_one_claim_keeps_the_other(me):
    me.remember(BOTH)
    me.say("Forget that I live in Porto.")
    assert me.facts() == [JOB]


def test_erasing_one_claim_takes_its_words_out_of_the_whole(me):
    me.remember(BOTH)
    me.say("I moved to Vigo.")
    me.erase(me.memory("Fernhill"))
    me.job("/train")
    assert me.facts() == ["I moved to Vigo"]
    assert "Fernhill" not in me.export()


def test_erasing_a_claim_that_chat_repeated_keeps_the_other(me):
    me.remember(BOTH)
    [job] = me.teach(f"{JOB}.")
    me.erase(job)
    assert "Fernhill" not in me.export()
    assert me.facts() == ["I live in Porto"]


def test_erasing_the_whole_leaves_no_claim(me):
    me.erase(me.remember(BOTH))
    me.job("/train")
    me.say("I moved to Vigo.")
    assert me.facts(mode="history") == ["I moved to Vigo"]
    assert not any(word in me.export() for word in ("Porto", "Fernhill"))


def test_rewording_the_whole_drops_its_old_claims(me):
    me.edit(me.remember(BOTH), fact="I keep bees")
    me.say("I moved to Vigo.")
    assert me.facts(mode="history") == ["I keep bees", "I moved to Vigo"]


def test_no_claim_of_an_archived_whole_comes_back(me):
    me.edit(me.remember(BOTH), status="archived")
    me.say("I moved to Vigo.")
    assert me.facts() == ["I moved to Vigo"]


def test_restoring_the_whole_takes_its_claims_back_in(me):
    whole = me.remember(BOTH)
    me.say("I moved to Vigo.")
    assert me.edit(whole, status="active")["status"] == "active"
    assert me.facts() == [BOTH, "I moved to Vigo"]


@pytest.mark.parametrize("named_at", [0, 1, 2])
def test_the_users_name_in_a_posted_fact_means_the_user(me, named_at):
    steps = [lambda: me.say("I live in Porto."), lambda: me.remember("Ana lives in Bergen")]
    steps.insert(named_at, lambda: me.say("My name is Ana."))
    for step in steps:
        step()
    me.remember("Bruno lives in Graz")
    assert me.facts() == ["Ana lives in Bergen", "Bruno lives in Graz", "My name is Ana"]
    me.say("I moved to Vigo.")
    assert me.facts() == ["Bruno lives in Graz", "I moved to Vigo", "My name is Ana"]


@pytest.mark.parametrize("named_first", [True, False])
def test_the_users_name_in_an_edit_brings_no_old_home_back(me, named_first):
    if named_first:
        me.say("My name is Ana.")
    _, moved = me.teach("I live in Porto.", "I moved to Oslo.")
    me.edit(moved, fact="Ana lives in Bergen")
    if not named_first:
        me.say("My name is Ana.")
    assert me.facts() == ["Ana lives in Bergen", "My name is Ana"]


def test_a_repeat_is_found_under_each_metadata_and_source(me):
    for source in ("crm", "survey"):
        me.remember("Keeps bees", source=source, metadata={"from": source})
    for source, found in {"crm": ["Keeps bees"], "survey": ["Keeps bees"], "chat": []}.items():
        assert me.facts(source=source) == me.recalled("bees", metadata={"from": source}) == found


def test_a_repeat_that_is_no_longer_listed_is_still_found(me):
    me.say(turn("I keep bees.", metadata={"n": 0}))
    me.say(turn("I keep bees.", metadata={"n": 1}, id="second"), source="survey", conversation_id="c")
    me.say(*(turn("I keep bees.", metadata={"n": n}, id=n) for n in range(2, 104)), conversation_id="d")
    [memory] = me.memories(source="survey")
    assert (memory["source_count"], len(memory["sources"])) == (104, 100)
    assert [len(me.recalled("bees", metadata={"n": n})) for n in (0, 1, 2, 103, 104)] == [1, 1, 1, 1, 0]
    me.try_call("DELETE", "/messages/second", conversation_id="c").raise_for_status()
    assert me.facts(source="survey") == me.recalled("bees", metadata={"n": 1}) == []


def test_edited_metadata_replaces_what_it_was_found_under(me):
    me.edit(me.remember("Keeps bees", metadata={"state": "draft"}), metadata={"state": "final"})
    assert [me.recalled("bees", metadata={"state": state}) for state in ("draft", "final")] == [[], ["Keeps bees"]]


@pytest.mark.parametrize(
    "facts",
    [
        ["Slotkeeper uses PostgreSQL", "Ledgerline uses PostgreSQL", "Sentinel uses PostgreSQL"],
        ["Sentinel reads from Kafka", "Our order events flow through Kafka"],
        ["Mailgun caps us at three hundred an hour", "Sentry bills us ninety euros a month"],
        ["Dov drums for Paper Lanterns", "Paper Lanterns performs klezmer"],
    ],
)
def test_like_facts_about_different_names_all_stand(me, facts):
    for fact in facts:
        me.remember(fact)
    assert sorted(me.facts()) == sorted(facts)
