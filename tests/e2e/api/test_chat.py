"""Games, labelled speakers, namesakes and the assistant's actions, through the whole stack."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.e2e.caller import ok, reply, turn

GAME = [
    turn("I live in Hull."),
    turn("Let's pretend I'm a wizard."),
    reply("I've booked you a room at the Dragon Inn."),
    *(turn(f"I cast spell {number}.") for number in range(20)),
    turn("I live in Camelot."),
    turn("Let's stop the game."),
    turn("I own a canoe."),
]
REFUND = "I've issued a refund of £12.50 to your card"


@pytest.mark.parametrize("size", [len(GAME), 5])
def test_a_game_reads_the_same_in_any_batch(me, size):
    for start in range(0, len(GAME), size):
        me.say(*GAME[start : start + size], conversation_id="game", wait=False)
    me.settle()
    assert me.facts() == ["I live in Hull", "I own a canoe"]


def test_a_game_ends_with_its_conversation_or_a_long_pause(me):
    long_ago = (datetime.now(UTC) - timedelta(days=3)).isoformat()
    me.say(turn("Let's pretend I'm a wizard.", timestamp=long_ago), conversation_id="old")
    me.say("Let's pretend I'm a pirate.", conversation_id="new")
    me.say("I live in Hull.", conversation_id="old")
    me.say("I own a canoe.", conversation_id="other")
    assert me.facts() == ["I live in Hull", "I own a canoe"]


def test_a_label_names_the_speaker(me):
    me.say("Saskia: I live in Delft.")
    assert "Saskia" in me.context("Who lives in Delft?")["text"]


def test_an_action_ends_no_fact_and_no_fact_ends_it(me):
    me.say("I have a gym subscription.", reply("I have cancelled your gym subscription."))
    assert len(me.facts()) == 2
    me.say("I renewed my gym subscription, it is not cancelled.")
    assert me.memory("I have cancelled")["tags"] == ["action"]


def test_editing_a_reply_takes_its_action_away(me):
    me.say(reply(REFUND, id="a"), conversation_id="desk")
    assert me.facts() == [REFUND]
    ok(me.try_call("PUT", "/messages/a", json={"content": "Let me look into it."}, conversation_id="desk"))
    assert me.facts() == []


def test_erasing_an_action_takes_its_words_out_of_the_reply(me):
    [action] = me.teach(reply(f"{REFUND}. Have a nice day."))
    me.erase(action)
    me.settle()
    assert "12.50" not in me.export()


def test_erasing_a_fact_takes_an_action_that_names_it(me):
    me.say("I'm allergic to quince.", reply("I've booked a table and told them that you are allergic to quince."))
    me.erase(me.memory("I'm allergic"))
    me.settle()
    assert "quince" not in me.export()


def test_two_people_of_one_name_are_two_entities_while_both_are_known(me):
    me.say("My sister Anna lives in Oslo.", "My colleague Anna works at Nokia.")
    assert {("Anna (sister)", "lives_in", "Oslo"), ("Anna (colleague)", "works_at", "Nokia")} <= me.edges().keys()
    me.erase(me.memory("Nokia"))
    assert ("Anna", "lives_in", "Oslo") in me.edges()
