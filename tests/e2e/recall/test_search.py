import json
from datetime import UTC, datetime, timedelta

import pytest

from scrubjay.schemas.recall import Found


def test_an_override_reorders_memories(me):
    me.say("I like rowing.", "I like swimming.", "I like cycling.")
    first, _, last = me.search("which sports do I like")["memories"]
    me.edit(last, importance_score=1)
    me.edit(first, importance_score=0.1)
    assert [memory["id"] for memory in me.search("which sports do I like")["memories"]][::2] == [
        last["id"],
        first["id"],
    ]


def test_a_faded_memory_ranks_lower_and_is_still_found(me):
    long_ago = (datetime.now(UTC) - timedelta(days=3_000)).isoformat()
    me.say({"content": "I like figs.", "timestamp": long_ago})
    [faded] = me.search("figs")["memories"]
    me.say("I like figs.", conversation_id="again")
    [fresh] = me.search("figs")["memories"]
    assert faded["strength"] < 0.01 and 0 < faded["score"] < fresh["score"] <= 1


def test_the_shares_add_up_to_the_score(me):
    me.say("I keep bees.", "I sell honey at the market.")
    found = me.search("bees", explain=True)
    for hit in (found["memories"][0], found["messages"][0]):
        assert sum(hit["explain"].values()) == pytest.approx(hit["score"], abs=0.002)
        assert hit["explain"]["meaning"] > 0
    assert me.search("bees")["memories"][0]["explain"] is None


def test_a_reply_has_the_documented_shape_and_the_lists_memories(me):
    me.say("My cousin Maren moved to Ghent yesterday.", metadata={"large": 10**30})
    found = me.search("Maren", explain=True)
    assert found["messages"] and Found.model_validate(found).model_dump(mode="json") == found
    assert found["memories"][0].items() >= me.memory("Ghent").items()


def test_min_score_and_top_k_cut_the_lists(me):
    me.say("I like jazz.", "I like opera.", "I like folk music.")
    scores = [memory["score"] for memory in me.search("jazz music")["memories"]]
    assert len(scores) == 3
    assert len(me.recalled("jazz music", min_score=scores[1])) == 2
    assert len(me.search("jazz music", top_k=1)["messages"]) == 1


def test_a_replaced_fact_is_found_only_on_request_and_its_message_is_outdated(me):
    me.say(
        {"content": "I live in Cork.", "timestamp": "2024-01-01"},
        {"content": "I live in Graz.", "timestamp": "2025-01-01"},
    )
    query = "where do I live"
    assert me.recalled(query) == ["I live in Graz"]
    assert me.recalled(query, as_of="2024-06-01") == ["I live in Cork"]
    assert len(me.recalled(query, mode="history")) == 2
    messages = [(message["content"], message["outdated"]) for message in me.search(query)["messages"]]
    assert messages == [("I live in Graz.", False), ("I live in Cork.", True)]


@pytest.mark.parametrize(
    "options",
    [
        {"conversation_id": "b"},
        {"exclude_conversation_id": "a"},
        {"source": "slack"},
        {"metadata": {"room": 2}},
        {"since": "2025-01-01"},
        {"tag": "profile"},
    ],
)
def test_filters_hold_for_memories_and_messages(me, options):
    me.say({"content": "I like peanuts.", "timestamp": "2024-01-01"}, conversation_id="a", metadata={"room": 1})
    me.say("I am allergic to walnuts.", conversation_id="b", source="slack", metadata={"room": 2})
    found = me.search("peanuts and other nuts", **options)
    assert [memory["source_conversation_id"] for memory in found["memories"]] == ["b"]
    assert [message["conversation_id"] for message in found["messages"]] == ["b"]


def test_also_ranks_several_users_together(me, other):
    me.say("I like databases.")
    other.remember("The billing database is Postgres")
    found = me.search("which database does billing use", also=[other.user])["memories"]
    assert [memory["user_id"] for memory in found] == [other.user, me.user]


def test_the_longest_query_still_finds_its_subject(me):
    me.say("My boiler is a Vaillant.", "I keep bees.")
    pasted = " ".join(f"word{number}" for number in range(12_000))[:99_000]
    assert me.recalled(f"{pasted} What make is my boiler?")[0] == "My boiler is a Vaillant"


def test_a_word_deep_in_a_long_reply_is_found(me):
    reply = "Here is a packing list. " + "Bring warm layers and spare socks. " * 200 + "Book the Hallingskeid hut."
    me.say("What should I pack?", {"role": "assistant", "content": reply})
    assert me.search("Hallingskeid")["messages"][0]["content"] == reply


def test_metadata_is_compared_as_json(me):
    values = {"figs": 1, "plums": True, "pears": "1", "limes": {"a": [1], "b": None}}
    for fruit, value in values.items():
        me.say(f"I like {fruit}.", metadata={"mark": value})
    asked = (1.0, True, "1", {"b": None, "a": [1]}, None)
    found = [me.recalled("which fruit do I like", metadata={"mark": value}) for value in asked]
    assert found == [["I like figs"], ["I like plums"], ["I like pears"], ["I like limes"], []]
    lists = [me.memories(metadata=json.dumps({"mark": value})) for value in asked]
    assert [[memory["fact"] for memory in listed] for listed in lists] == found


def test_a_memory_said_elsewhere_too_outlives_the_exclusion_of_a_conversation(me):
    me.say("I like figs.", "I like plums.", conversation_id="a")
    me.say("I like figs.", conversation_id="b")
    assert me.recalled("which fruit do I like", exclude_conversation_id="a") == ["I like figs"]


def test_a_plans_date_and_an_unrelated_dislike_do_not_outrank_what_bears_on_it(me):
    me.say("I hate Java.", "I don't own a car.", "I love Thai food.", "I keep bees.")
    found = me.recalled("suggest a restaurant for tonight")
    assert found[0] == "I love Thai food" and "I keep bees" not in found


def test_a_time_alone_lists_that_time(me):
    yesterday = (datetime.now(UTC) - timedelta(days=1)).isoformat()
    me.say({"content": "Describe how locks on a canal work.", "timestamp": yesterday}, conversation_id="a")
    me.say("I have a piano lesson tomorrow.", "I ask a lot of questions.", conversation_id="b")
    for query, found in [
        ("What did I ask you yesterday?", "Describe how locks on a canal work."),
        ("anything going on tomorrow?", "I have a piano lesson tomorrow."),
        ("what's coming up?", "I have a piano lesson tomorrow."),
    ]:
        assert [message["content"] for message in me.search(query)["messages"]] == [found]
