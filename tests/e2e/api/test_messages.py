import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.e2e.caller import ok, reply, turn
from tests.stacks import eventually


def test_a_message_becomes_a_memory_that_points_back_at_it(me):
    said = me.say(turn("Hello! I live in Tallinn.", id=7, timestamp="2025-03-01T09:00:00+02:00"), conversation_id="c")
    [result] = said["results"]
    memory = result["memory"]
    assert (said["message_ids"], result["outcome"]) == (["7"], "new")
    assert (memory["fact"], memory["valid_from"]) == ("I live in Tallinn", "2025-03-01T07:00:00Z")
    assert memory["sources"] == [{"conversation_id": "c", "message_id": "7", "span": [7, 24]}]


def test_without_wait_it_is_accepted_and_done_later(me):
    assert me.try_say("I like rhubarb.", wait=False).status_code == 202
    assert eventually(me.facts) == ["I like rhubarb"]


def test_only_user_and_assistant_text_is_stored(me):
    parts = [{"type": "text", "text": "I like plums."}, {"type": "image_url", "image_url": {"url": "data:,x"}}]
    items = [
        turn({"any": "shape"}, "tool"),
        {"type": "function_call", "role": None},
        turn(parts, "Human"),
        turn(None, "assistant"),
    ]
    said = me.say(*items, turn("Lovely.", "ai", name="", recipients=None, time="noon"), metadata=None)
    assert (said["stored"], said["skipped"]) == (2, {"tool": 2, "no_text": 1})
    assert said["warnings"] == ["messages.4 is dated on arrival: the time 'noon' is neither ISO 8601 nor Unix time"]
    assert me.texts() == ["I like plums.", "Lovely."]


def test_an_id_is_taken_once(me):
    stored = [me.say(turn("I like plums.", id="a"), conversation_id="c")["stored"] for _ in range(2)]
    clash = me.try_say(turn("I like kale.", id="b"), turn("I like figs.", id="a"), conversation_id="c")
    assert (stored, clash.status_code, me.texts()) == ([1, 0], 409, ["I like plums."])


def test_an_idempotency_key_makes_a_retry_safe(me):
    def send(text):
        return me.try_say(text, headers={"Idempotency-Key": "k"})

    with ThreadPoolExecutor(4) as pool:
        answers = [answer.json() for answer in pool.map(send, ["I like plums."] * 4)]
    assert len({(a["conversation_id"], *a["message_ids"], a["results"][0]["outcome"]) for a in answers}) == 1
    assert (send("I like kale.").status_code, me.texts()) == (409, ["I like plums."])


@pytest.mark.parametrize("conversation", ["c", None])
def test_a_growing_transcript_stores_each_turn_once(me, conversation):
    turns = ["I like plums.", reply("Noted."), "I like kale.", reply("Good."), "Thanks"]
    answers = [me.say(*sent, conversation_id=conversation) for sent in (turns[:1], turns[:3], turns[:3], turns[1:])]
    assert [answer["stored"] for answer in answers] == [1, 2, 0, 2]
    assert [result["memory"]["fact"] for result in answers[1]["results"]] == ["I like kale"]


def test_an_idle_half_hour_starts_a_new_conversation(me):
    ids = [
        me.say(turn("hm", timestamp=f"2025-01-01T{time}:00Z"))["conversation_id"]
        for time in ("10:00", "10:25", "11:00")
    ]
    assert ids[0] == ids[1] != ids[2]
    assert [(c["id"], c["messages"]) for c in me.get("/conversations")["items"]] == [(ids[2], 1), (ids[0], 2)]


def test_the_question_may_come_in_an_earlier_request(me):
    me.say(reply("What's your name?"))
    me.say("Ottoline")
    me.say(reply("And what is your PIN?"))
    me.say("80417")
    assert "Ottoline" in me.facts()[0]
    assert me.texts()[-1] == "[redacted]"


def test_the_context_block_is_neither_stored_nor_believed(me):
    me.say("I live in Tallinn.", conversation_id="a")
    block = me.post("/context")["text"]
    me.say("I moved to Vigo.", conversation_id="a")
    me.say(f"{block}\nI like plums.", conversation_id="b")
    assert me.facts() == ["I like plums", "I moved to Vigo"]
    assert [text.strip() for text in me.texts(conversation_id="b")] == ["I like plums."]


def test_editing_a_message_redoes_its_memories(me):
    me.say("I live in Tallinn.", turn("I moved to Vigo. I like plums.", id="a/b"), conversation_id="c")
    plums = me.memory("plums")
    edited = me.try_call(
        "PUT", "/messages/a%2Fb", {"content": "I like kale. I like plums."}, conversation_id="c"
    ).json()
    assert (edited["status"], me.facts()) == ("done", ["I like kale", "I like plums", "I live in Tallinn"])
    assert me.memory("plums")["id"] == plums["id"]
    assert "Vigo" not in me.export()
    for wording in ("I moved to Vigo. I like plums.", "I like kale. I like plums."):
        assert me.say(turn(wording, id="a/b"), conversation_id="c")["stored"] == 0


def test_racing_writers_make_one_memory(me):
    with ThreadPoolExecutor(8) as pool:
        outcomes = [
            o
            for found in pool.map(lambda _: me.outcomes("I like plums.", conversation_id="c"), range(8))
            for o in found
        ]
    assert sorted(outcomes) == ["duplicate"] * 7 + ["new"]


@pytest.mark.parametrize("path", ["/messages", "/memories", "/changes", "/conversations"])
def test_pages_hold_everything_once(me, path):
    for fruit in ("plums", "figs", "kale", "dates", "limes"):
        me.say(turn(f"I like {fruit}.", timestamp="2025-01-01T00:00:00Z"), conversation_id=fruit)
    pages = [me.get(path, limit=2)]
    while cursor := pages[-1]["next_cursor"]:
        pages.append(me.get(path, limit=2, cursor=cursor))
    assert [item for page in pages for item in page["items"]] == me.get(path)["items"]
    assert [(len(page["items"]), page["total"]) for page in pages] == [(2, 5), (2, 5), (1, 5)]


def test_an_exchange_that_is_dated_later_is_said_again(me):
    for month, city in enumerate(("Rome", "Pisa", "Rome"), 1):
        stamp = {"timestamp": f"2025-0{month}-01"}
        me.say(turn(f"I live in {city}.", **stamp), reply("Noted.", **stamp), conversation_id="c")
    assert me.facts() == ["I live in Rome"]


@pytest.mark.parametrize("with_ids", [False, True])
def test_a_window_that_opens_with_a_secret_answer_is_a_repeat(me, with_ids):
    chat = [reply("What is your PIN?"), turn("80417"), reply("Thank you."), turn("Is it safe?"), reply("Yes.")]
    chat = [said | {"id": number} for number, said in enumerate(chat)] if with_ids else chat
    me.say(*chat[:4], conversation_id="c")
    assert me.say(*chat[1:], conversation_id="c")["stored"] == 1
    assert "80417" not in me.texts()


def test_an_edited_answer_is_screened_by_its_question(me):
    me.say(reply("What is your PIN?"), turn("80417", id=1), conversation_id="c")
    assert ok(me.try_call("PUT", "/messages/1", {"content": "80418"}, conversation_id="c"))["content"] == "[redacted]"


def test_an_answer_is_read_again_when_its_question_changes(me):
    me.say(reply("Where do you live?", id=1), "Lyon.", conversation_id="c")
    ok(me.try_call("PUT", "/messages/1", {"content": "Where do you work?"}, conversation_id="c"))
    assert [memory["claim"]["predicate"] for memory in me.memories(mode="history")] == ["works_at"]
    ok(me.try_call("DELETE", "/messages/1", conversation_id="c"))
    assert eventually(lambda: not me.facts())


def test_editing_a_request_to_forget_revives_nothing(me):
    me.say("I visited Leeds.", turn("Forget what I said about Leeds.", id=2), conversation_id="c")
    ok(me.try_call("PUT", "/messages/2", {"content": "Forget what I said about Leeds. Thanks!"}, conversation_id="c"))
    assert me.facts() == []


def test_a_long_transcripts_one_new_turn_takes_the_live_lane(me):
    chat = [reply(f"Step {number}.") for number in range(101)]
    me.say(*chat, conversation_id="c")
    me.say(*chat, "Thanks", conversation_id="c")
    records = [json.loads(line) for line in me.export().splitlines()]
    lanes = {line["record"]["text"]: line["record"]["lane"] for line in records if line["kind"] == "message"}
    assert (lanes["Step 0."], lanes["Thanks"]) == ("bulk", "live")


@pytest.mark.parametrize("written", ["20250301", "20250301T000000Z", "2025-03-01", "1740787200", 1_740_787_200_000])
def test_a_time_is_read_however_it_is_written(me, written):
    assert me.teach(turn("I like plums.", timestamp=written))[0]["valid_from"] == "2025-03-01T00:00:00Z"
