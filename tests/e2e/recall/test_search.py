from datetime import UTC, datetime, timedelta

import pytest


def test_an_override_reorders_memories(chat):
    chat.say("I like rowing.", "I like swimming.", "I like cycling.")
    first, _, last = chat.search("which sports do I like")["memories"]
    chat.edit(last, importance_score=1)
    chat.edit(first, importance_score=0.1)
    assert [memory["id"] for memory in chat.search("which sports do I like")["memories"]][::2] == [
        last["id"],
        first["id"],
    ]


def test_a_faded_memory_ranks_lower_and_is_still_found(chat):
    long_ago = (datetime.now(UTC) - timedelta(days=3_000)).isoformat()
    chat.say({"content": "I like figs.", "timestamp": long_ago})
    [faded] = chat.search("figs")["memories"]
    chat.say("I like figs.", conversation_id="again")
    [fresh] = chat.search("figs")["memories"]
    assert faded["strength"] < 0.01 and 0 < faded["score"] < fresh["score"] <= 1


def test_the_shares_add_up_to_the_score(chat):
    chat.say("I keep bees.", "I sell honey at the market.")
    found = chat.search("bees", explain=True)
    for hit in (found["memories"][0], found["messages"][0]):
        assert sum(hit["explain"].values()) == pytest.approx(hit["score"], abs=0.002)
        assert hit["explain"]["meaning"] > 0
    assert chat.search("bees")["memories"][0]["explain"] is None


def test_min_score_and_top_k_cut_the_lists(chat):
    chat.say("I like jazz.", "I like opera.", "I like folk music.")
    scores = [memory["score"] for memory in chat.search("jazz music")["memories"]]
    assert len(scores) == 3
    assert len(chat.facts("jazz music", min_score=scores[1])) == 2
    assert len(chat.search("jazz music", top_k=1)["messages"]) == 1


def test_a_replaced_fact_is_found_only_on_request_and_its_message_is_outdated(chat):
    chat.say(
        {"content": "I live in Cork.", "timestamp": "2024-01-01"},
        {"content": "I live in Graz.", "timestamp": "2025-01-01"},
    )
    query = "where do I live"
    assert chat.facts(query) == ["I live in Graz"]
    assert chat.facts(query, as_of="2024-06-01") == ["I live in Cork"]
    assert len(chat.facts(query, mode="history")) == 2
    messages = [(message["content"], message["outdated"]) for message in chat.search(query)["messages"]]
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
def test_filters_hold_for_memories_and_messages(chat, options):
    chat.say({"content": "I like peanuts.", "timestamp": "2024-01-01"}, conversation_id="a", metadata={"room": 1})
    chat.say("I am allergic to walnuts.", conversation_id="b", source="slack", metadata={"room": 2})
    found = chat.search("peanuts and other nuts", **options)
    assert [memory["source_conversation_id"] for memory in found["memories"]] == ["b"]
    assert [message["conversation_id"] for message in found["messages"]] == ["b"]


def test_also_ranks_several_users_together(chat, team):
    chat.say("I like databases.")
    team.remember("The billing database is Postgres")
    found = chat.search("which database does billing use", also=[team.user])["memories"]
    assert [memory["user_id"] for memory in found] == [team.user, chat.user]


def test_the_longest_query_still_finds_its_subject(chat):
    chat.say("My boiler is a Vaillant.", "I keep bees.")
    pasted = " ".join(f"word{number}" for number in range(12_000))[:99_000]
    assert chat.facts(f"{pasted} What make is my boiler?")[0] == "My boiler is a Vaillant"


def test_a_word_deep_in_a_long_reply_is_found(chat):
    reply = "Here is a packing list. " + "Bring warm layers and spare socks. " * 200 + "Book the Hallingskeid hut."
    chat.say("What should I pack?", {"role": "assistant", "content": reply})
    assert chat.search("Hallingskeid")["messages"][0]["content"] == reply
