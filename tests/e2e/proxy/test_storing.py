"""What the proxy stores, and in which conversation."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from openai import InternalServerError, OpenAI

from tests.chaos.wire import Wire
from tests.e2e.caller import ok, reply, turn
from tests.stacks import eventually


@pytest.mark.parametrize("stream", [False, True])
def test_a_later_chat_knows_what_an_earlier_one_was_told(me, new_chat, chat_model, stream):
    new_chat().say("I'm allergic to peanuts.", stream)
    assert eventually(me.memories)[0]["source"] == "proxy"
    new_chat().say("What should I cook?", stream)
    assert "allergic to peanuts" in chat_model.prompt[0]["content"]


@pytest.mark.parametrize("window", [1_000, 3, 2])
def test_chats_side_by_side_are_each_stored_once(new_chat, chat_model, stored, window):
    chats = [new_chat(window=window), new_chat(window=window)]
    for number in range(4):
        for name, chat in zip("AB", chats, strict=True):
            chat_model.answers.append(f"Answer {name}{number}")
            chat.say(f"Question {name}{number}")
    assert stored() == [[message["content"] for message in chat.history] for chat in chats]


def test_a_turn_that_is_said_again_is_new_and_one_that_is_retried_is_not(new_chat, chat_model, stored):
    chat = new_chat()
    chat.ask([turn("Hello")])
    chat.say("Hello"), chat.say("Go on"), chat.say("Go on"), chat.say("Stop")
    chat_model.answers.append("Another answer.")
    chat.ask(chat.history[:-1])
    assert stored() == [[*(message["content"] for message in chat.history), "Another answer."]]


def test_going_back_to_an_earlier_fact_counts(me, new_chat, stored):
    for text in ("I live in Porto.", "I live in Riga.", "I live in Porto."):
        new_chat().say(text)
    assert len(stored()) == 3
    me.settle()
    assert me.facts() == ["I live in Porto"]


@pytest.mark.parametrize(
    ("mode", "reads", "writes"), [("read-only", True, False), ("write-only", False, True), ("off", False, False)]
)
def test_a_header_turns_reading_or_writing_off(me, new_chat, chat_model, stored, mode, reads, writes):
    me.say("I'm allergic to sesame.")
    chat = new_chat()
    chat.say("I keep bees.", memory=mode)
    assert ("sesame" in json.dumps(chat_model.prompt)) == reads
    chat.say("Thanks!")
    assert stored()[1:] == [["I keep bees.", "Noted."] * writes + ["Thanks!", "Noted."]]


def test_a_read_only_key_only_reads(me, stack, api, user, new_chat, chat_model, stored):
    me.say("I'm allergic to sesame.")
    key = ok(api.post("/keys", json={"user_id": "guest", "also": [user], "read_only": True}))["key"]
    with OpenAI(base_url=f"{stack.url}/v1", api_key=key) as openai:
        assert new_chat(openai=openai).say("I keep bees.") == "Noted."
    assert "sesame" in json.dumps(chat_model.prompt)
    assert len(stored()) == 1
    assert ok(api.get("/messages", params={"user_id": "guest"}))["total"] == 0


def test_secrets_thinking_and_examples_are_not_stored(new_chat, chat_model, stored):
    chat_model.answers.append("<think>They must be rich.</think>\nThanks, 4821 works.")
    examples = [turn("Be brief.", "system"), turn("I am an example."), reply("What is your PIN?")]
    new_chat().ask([*examples, turn("4821")], stream=True)
    assert chat_model.prompt[-1] == turn("4821")
    assert stored() == [["[redacted]", "Thanks, [redacted] works."]]


def test_headers_name_the_conversation_and_project(me, new_chat, chat_model):
    for text in ("I use Postgres.", "Thanks", "Thanks"):
        new_chat().say(text, conversation="c1", project="atlas", agent="coder")
    eventually(lambda: len(me.texts(conversation_id="c1", project="atlas")) == 6)
    me.settle()
    assert (me.memory("Postgres")["project"], me.memory("Postgres")["agent_id"]) == ("atlas", "coder")
    new_chat().say("Which database do I use?", project="birch")
    assert "Postgres" not in json.dumps(chat_model.prompt)


def test_a_chat_outlives_an_outage_and_is_stored_after_it(me, stack, api, another_stack, key, new_chat, chat_model):
    me.say("I'm allergic to sesame.")
    revoked = ok(api.post("/keys", json={}))
    with closing(Wire(stack.settings.mongo_url.get_secret_value())) as wire:
        settings = {name: getattr(stack.settings, name) for name in ("namespace", "api_key", "proxy_url")}
        mongo_url = f"{wire.url}&directConnection=true"
        with (
            another_stack(["gateway"], mongo_url=mongo_url, proxy_inline=True, **settings) as second,
            OpenAI(base_url=f"{second.url}/v1", api_key=key, max_retries=0) as openai,
        ):
            chat = new_chat(openai=openai, history=[turn("You are a cook.", "system")])
            chat.say("Hello")
            assert [message["role"] for message in chat_model.prompt] == ["system", "user"]
            assert "sesame" in chat_model.prompt[0]["content"]
            stranger = openai.with_options(api_key=revoked["key"])
            stranger.models.list()
            ok(api.delete(f"{second.url}/api/v1/keys/{revoked['id']}"))

            with wire.down():
                assert chat.say("I keep bees.", stream=True) == "Noted."
                assert chat_model.prompt == chat.history[:-1]
                with pytest.raises(InternalServerError, match="MongoDB"):
                    stranger.models.list()
            eventually(lambda: me.texts()[1:] == ["Hello", "Noted.", "I keep bees.", "Noted."])


def test_chats_at_the_same_time_are_all_stored(new_chat, stored):
    texts = [f"Question {number}" for number in range(4)]
    with ThreadPoolExecutor(len(texts)) as threads:
        list(threads.map(lambda text: new_chat().say(text, stream=True), texts))
    assert sorted(stored()) == [[text, "Noted."] for text in texts]


def test_a_chat_stays_off_the_record_beside_another(new_chat, stored):
    private, other = new_chat(), new_chat()
    private.say("Please keep this whole conversation off the record.")
    for text in ("I keep bees.", "I play the oboe."):
        other.say(f"Tell me fact {len(other.history)} about owls.")
        private.say(text, stream=True)
    kept, usual = stored()
    assert kept[2::2] == ["[withheld]"] * 2
    assert usual == [message["content"] for message in other.history]


def test_a_chat_that_is_not_recognised_stays_off_the_record(new_chat, stored):
    private, other = new_chat(), new_chat()
    private.history += [
        {"role": "user", "content": "Don't remember this chat."},
        {"role": "assistant", "content": "OK."},
    ]
    private.say("I keep bees.")
    other.say("I play the oboe.")
    assert stored() == [["I play the oboe.", "Noted."]]


def test_a_policy_is_obeyed(api, user, new_chat, stored):
    ok(api.put("/policy", json={"user_id": user, "never_store": [{"name": "bees", "words": ["bees"]}]}))
    chat = new_chat()
    chat.say("I keep bees. I play the oboe."), chat.say("Thanks!")
    assert stored() == [["[withheld] I play the oboe.", "Noted.", "Thanks!", "Noted."]]
