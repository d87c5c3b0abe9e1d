import time
from datetime import UTC, datetime, timedelta

import pytest
from pymongo import MongoClient

from tests.e2e.caller import ok, reply, turn
from tests.stacks import database, eventually


@pytest.fixture
def anywhere(stack):
    """The collections that hold a word, for whichever user."""
    with MongoClient(stack.settings.mongo_url.get_secret_value()) as mongo:
        db = mongo[stack.settings.namespace]
        yield lambda word: [
            name for name in db.list_collection_names() if word.lower() in str(list(db[name].find())).lower()
        ]


def test_an_erased_memory_is_in_no_collection_and_nothing_brings_it_back(me, anywhere):
    chat = ["I like plums. I'm allergic to tamarillo.", reply("Plums it is. I'll leave out tamarillo!")]
    me.say(*chat, conversation_id="a")
    me.say(reply("As you are allergic to tamarillo, try this."), conversation_id="b")
    me.erase(me.memory("tamarillo"))
    me.say(*chat, "Thanks", conversation_id="a")
    me.job("/train")
    assert me.texts(conversation_id="a") == ["I like plums. [erased]", "Plums it is. [erased]", "Thanks"]
    assert (me.facts(mode="history"), anywhere("tamarillo")) == (["I like plums"], [])
    assert me.search("tamarillo")["messages"] == []
    assert me.outcomes("I'm allergic to tamarillo.") == ["new"]


def test_erasing_one_item_of_a_list_leaves_the_others(me):
    me.say("I like plums, aubergines and apricots.")
    me.erase(me.memory("aubergines"))
    me.job("/train")
    assert (me.facts(), "aubergines" in me.export()) == (["I like apricots", "I like plums"], False)
    me.erase(me.memory("apricots"))
    assert (me.facts(), "apricots" in me.export()) == (["I like plums"], False)


def test_a_replay_of_a_scrubbed_message_makes_no_new_version(me):
    me.say("I moved to Lund and I love tamarillo.")
    me.erase(me.memory("tamarillo"))
    before = me.memories()
    me.job("/train")
    assert me.memories() == before


def test_an_old_chat_that_arrives_after_the_erasure_is_scrubbed(me):
    me.say("I live in Vigo.")
    me.erase(me.memory("Vigo"))
    old = [turn("Hi. I'm based in Vigo.", timestamp="2024-01-01"), reply("Vigo is lovely.", timestamp="2024-01-01")]
    me.say(*old, conversation_id="old", imported=True)
    assert (me.facts(mode="history"), "Vigo" in me.export()) == ([], False)


def test_what_an_erased_memory_superseded_stays_superseded(me):
    me.say("I live in Accra.", "I moved to Vigo.")
    me.erase(me.memory("Vigo"))
    assert (me.facts(), me.facts(mode="history")) == ([], ["I live in Accra"])


def test_an_edited_memory_takes_its_earlier_words_along(me):
    me.say("I like plums.", reply("Plums are great."))
    me.edit(me.memory("plums"), fact="I like kale")
    me.erase(me.memory("kale"))
    assert not {"plums", "kale"} & set(me.export().lower().replace('"', " ").split())


def test_an_erased_fact_takes_its_message_along(me):
    me.erase(me.remember("猫が好きです", metadata={"note": "tabby"}))
    assert (me.texts(), "猫" in me.export(), "tabby" in me.export()) == ([], False, False)


def test_deleting_a_message_restores_what_it_superseded(me):
    chat = [turn("I live in Accra.", id="1"), turn("I moved to Vigo.", id="2")]
    me.say(*chat, conversation_id="c")
    assert me.try_call("DELETE", "/messages/2", conversation_id="c").status_code == 204
    assert me.say(*chat, conversation_id="c")["stored"] == 0
    assert (me.facts(), "Vigo" in me.export()) == (["I live in Accra"], False)


def test_deleting_a_conversation_erases_what_only_it_supports(me):
    me.say("I like plums.", "I like kale.", conversation_id="a")
    me.say("I love plums.", conversation_id="b")
    assert me.try_call("DELETE", "/conversations/a").json() == {"messages": 2, "memories": 1}
    assert (me.facts(), [c["id"] for c in me.get("/conversations")["items"]]) == (["I love plums"], ["b"])


def test_a_long_conversation_is_trained_and_erased_to_its_end(me):
    me.say(*["ok"] * 299, "I like plums.", conversation_id="a", extract=False)
    assert (me.job("/train")["processed"], me.facts()) == (300, ["I like plums"])
    assert me.try_call("DELETE", "/conversations/a").json() == {"messages": 300, "memories": 1}


def test_erasing_a_user_beats_the_queue(me, other, anywhere):
    other.say("I like plums.")
    me.say(*[f"I like zither tune {n}." for n in range(150)], wait=False)
    assert me.api.delete(f"/users/{me.user}").json()["messages"] == 150
    me.say("I like kale.", imported=True)
    assert eventually(lambda: not anywhere("zither tune"))
    assert (me.facts(mode="history"), other.facts()) == (["I like kale"], ["I like plums"])


@pytest.mark.parametrize("earlier", [[], ["Hello", reply("Hi."), "Help me cook.", reply("Gladly.")]])
def test_a_regenerated_answer_brings_nothing_back(me, earlier):
    me.say(*earlier, "I have asthma.", reply("Noted."), conversation_id="c")
    me.erase(me.memory("asthma"))
    again = me.say(*earlier[2:], "I have asthma.", reply("Take care."), conversation_id="c")
    assert (again["stored"], me.facts(mode="history")) == (1, [])


def test_saying_it_anew_works_after_a_callers_fast_clock(me):
    me.say(turn("I have gout.", timestamp=time.time() + 40_000))
    me.erase(me.memory("gout"))
    assert (me.outcomes("I have gout."), me.facts()) == (["new"], ["I have gout"])


def test_distilling_does_not_bring_back_what_the_user_erased(me):
    me.say("I have asthma.", scope="run", run_id="r")
    me.say("I have asthma.")
    me.erase(me.memory("asthma"))
    assert (me.job("/maintenance/distill")["changes"], me.facts(mode="history")) == ([], [])


def test_a_wholly_erased_message_is_not_recalled(me):
    me.say("I have gout.", reply("Gout hurts."), "What now?")
    me.context()
    me.erase(me.memory("gout"))
    assert "erased" not in me.context()["text"] + str(me.search("erased"))


def test_editing_a_message_spares_a_claim_whose_earlier_memory_was_erased(me):
    cities = "Vigo", "Accra", "Vigo"
    said = [turn(f"I live in {city}.", id=n, timestamp=f"2025-0{n}-01") for n, city in enumerate(cities, 1)]
    me.erase(me.teach(*said, conversation_id="c")[0])
    ok(me.try_call("PUT", "/messages/3", {"content": "I live in Vigo. Thanks"}, conversation_id="c"))
    assert me.facts() == ["I live in Vigo"]


def test_an_edits_earlier_words_go_with_their_conversation(me):
    me.edit(me.teach("I'm allergic to tamarillo.", conversation_id="a")[0], fact="I like kale")
    me.say("I like kale.", conversation_id="b")
    ok(me.try_call("DELETE", "/conversations/a"))
    assert (me.facts(), "tamarillo" in me.export()) == (["I like kale"], False)


def test_a_deleted_conversation_with_a_regenerated_answer_does_not_come_back(me):
    me.say("I like plums.", reply("Noted."), conversation_id="c")
    chat = "I like plums.", reply("Got it."), "I like kale.", reply("Nice.")
    me.say(*chat, conversation_id="c")
    ok(me.try_call("DELETE", "/conversations/c"))
    assert me.say(*chat, conversation_id="c")["stored"] == 0


def test_deleting_the_turn_before_a_scrubbed_one_loses_no_memory(me):
    me.say(reply("Hello.", id=1), "My sister Ana lives in Oslo. She works at Acme.", conversation_id="c")
    me.erase(me.memory("Oslo"))
    ok(me.try_call("DELETE", "/messages/1", conversation_id="c"))
    me.settle()
    assert me.facts() == ["My sister Ana works at Acme"]


def test_a_marker_keeps_no_speakers_name(me):
    me.erase(me.teach(turn("I have lupus.", name="Philomena"), conversation_id="c")[0])
    ok(me.try_call("DELETE", "/conversations/c"))
    assert not any(word in me.export() for word in ("lupus", "Philomena"))


def test_what_a_named_speaker_had_replaced_stays_so_when_it_is_erased(me):
    me.say(*(turn(f"Our office rent is {rent} euros.", name="Ann") for rent in (900, 950)))
    me.erase(me.memory("950"))
    assert (me.facts(), len(me.facts(mode="history"))) == ([], 1)


def test_an_erased_memorys_words_leave_metadata(me):
    metadata = {"raw": {"said": ["I have psoriasis, and a kayak"]}, "Psoriasis": True, "channel": "web"}
    me.say(
        "I have psoriasis. I own a kayak.",
        reply("Sorry to hear."),
        "I like tea.",
        metadata=metadata,
        conversation_id="a",
    )
    me.say("Hello", metadata={"summary": "Zoë: I have psoriasis", "tone": "calm"}, conversation_id="b")
    me.erase(me.memory("psoriasis"))
    assert "psoriasis" not in me.export().lower()
    assert me.memory("tea")["metadata"] == {"raw": {"said": ["[erased]"]}, "[erased]": True, "channel": "web"}
    assert me.get("/messages", conversation_id="b")["items"][0]["metadata"] == {"summary": "[erased]", "tone": "calm"}


def test_the_words_that_ended_a_memory_go_with_their_erasure_and_it_stays_ended(me):
    me.say("Remind me to return the sousaphone.")
    me.say("I took up the zither, and the sousaphone reminder can go, I returned it.")
    me.erase(me.memory("zither"))
    assert ("zither" in me.export(), me.memory("Remind", mode="history")["status"]) == (False, "superseded")


def test_an_echo_that_is_posted_just_after_the_erasure_is_scrubbed(me, anywhere):
    me.say("I'm allergic to feijoa.", conversation_id="a")
    me.erase(me.memory("feijoa"))
    me.say(reply("Right. No feijoa, then.", metadata={"about": "feijoa"}), conversation_id="a")
    me.say(reply("Done. I've dropped your feijoa allergy."), conversation_id="b")
    me.settle()
    assert (me.texts(), me.facts(), anywhere("feijoa")) == (["[erased]", "Right. [erased]", "Done. [erased]"], [], [])
    me.say("I'm allergic to feijoa.", reply("No feijoa for you."), conversation_id="b")
    me.settle()
    assert me.texts()[-1] == "No feijoa for you."


def test_a_later_reply_may_name_what_was_erased(me, stack):
    me.say("I like quinces.", conversation_id="a")
    me.erase(me.memory("quinces"))
    with database(stack) as db:
        own = {"space": db.spaces.find_one({"user_id": me.user})["space"]}
        db.echoes.update_many(own, {"$set": {"erased_at": datetime.now(UTC) - timedelta(minutes=16)}})
    me.say(reply("You could bake quinces."), conversation_id="a")
    me.settle()
    assert me.texts()[-1] == "You could bake quinces."


def test_one_speakers_words_leave_a_group(me, anywhere):
    chat = [
        turn("I breed axolotls.", name="Wilhelmina"),
        reply("Axolotls need cool water."),
        turn("I keep bees.", name="Wil"),
        turn("See you at the zeppelin museum?", name="WILHELMINA"),
    ]
    me.say(*chat, conversation_id="g")
    me.say(turn("I play the theremin.", name="Wilhelmina"), scope="agent", agent_id="coach")
    assert ok(me.try_call("DELETE", "/messages", speaker="wilhelmina")) == {"messages": 3, "memories": 2}
    assert me.say(*chat, conversation_id="g")["stored"] == 0
    me.settle()
    assert (me.texts(all_scopes=True), len(me.facts(all_scopes=True))) == (["[erased]", "I keep bees."], 1)
    assert [word for word in ("axolotl", "zeppelin", "theremin", "wilhelmina") if anywhere(word)] == []
    assert me.try_call("DELETE", "/messages").status_code == 422


def test_an_echo_just_after_the_user_was_erased_is_withheld(me):
    me.say("I live in Cork. I'm allergic to medlars.")
    me.api.delete(f"/users/{me.user}").raise_for_status()
    said = me.say("What shall I bake?", reply("Try a plum tart. Leave out the medlars! Cork has a fine market."))
    me.say("I'm back in Cork.")
    me.say(reply("Welcome to Cork."))
    assert said["withheld"] == {"erased": 2}
    assert me.texts()[1:] == ["Try a plum tart. [withheld]", "I'm back in Cork.", "Welcome to Cork."]
