"""Backends that send turns again: as transcripts, as sliding windows, or as retries."""

import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from pymongo import MongoClient

from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.space import Space
from scrubjay_store.migration.database import migrate_user
from tests.e2e.caller import ok, reply, turn

CHAT = [
    turn("The wifi password is Juniper77"),
    reply("Thank you."),
    turn("What goes with leeks?"),
    reply("Potatoes."),
    turn("Odd, the TV refuses Juniper77 now."),
    reply("Turn it off and on."),
    turn("I keep bees."),
    reply("Lovely."),
    turn("Juniper77 is fine after all."),
    reply("Good."),
]


def records(me, kind):
    return [line["record"] for line in map(json.loads, me.export().splitlines()) if line["kind"] == kind]


@pytest.fixture
def database(stack):
    with MongoClient(stack.settings.mongo_url.get_secret_value()) as client:
        yield client[stack.settings.namespace]


def as_format_1(database, me):
    """Takes away the fields that format 1 lacks."""
    own = {"space": database.spaces.find_one({"user_id": me.user})["space"]}
    for name in ("messages", "tombstones", "conversations"):
        database[name].update_many(own, {"$unset": {"redactions": 1, "secret_lengths": 1, "habit": 1}})
    return own


@pytest.mark.parametrize("with_ids", [False, True])
@pytest.mark.parametrize("window", [2, 3, 4, 6])
def test_a_sliding_window_stores_each_turn_once_and_no_secret(me, window, with_ids):
    chat = [said | {"id": number} for number, said in enumerate(CHAT)] if with_ids else CHAT
    for end in range(2, len(chat) + 1, 2):
        request = {"conversation_id": "c", "wait": False, "headers": {"Idempotency-Key": str(end)}}
        first, retry = (me.say(*chat[max(0, end - window) : end], **request) for _ in range(2))
        assert (first["stored"], retry["stored"], retry["message_ids"]) == (2, 0, first["message_ids"])
    assert me.texts() == [said["content"].replace("Juniper77", "[redacted]") for said in CHAT]
    assert "Juniper" not in me.export()


def test_a_turn_that_is_sent_again_gives_its_secret_away(me):
    chat = [turn("My passphrase is blue horse staple"), reply("Hm."), turn("Is blue horse staple long?"), reply("No.")]
    me.say(*chat, conversation_id="c")
    assert me.say(*chat[2:], "I will keep blue horse staple.", conversation_id="c")["stored"] == 1
    assert "horse" not in me.export()


@pytest.mark.parametrize("format_1", [False, True])
@pytest.mark.parametrize("erased", [False, True])
def test_a_window_is_recognised_without_the_turn_that_named_its_secret(me, database, erased, format_1):
    me.say(*CHAT[:6], conversation_id="c")
    if erased:
        ok(me.try_call("DELETE", "/conversations/c"))
    if format_1:
        as_format_1(database, me)
    assert me.say(*CHAT[2:8], conversation_id="c")["stored"] == 2
    assert "Juniper" not in me.export()


def test_a_conversation_of_format_1_learns_its_secrets_from_a_window(me, database):
    me.say(*CHAT[:2], conversation_id="c")
    as_format_1(database, me)
    assert [me.say(*CHAT[start : start + 4], conversation_id="c")["stored"] for start in (0, 2)] == [2, 2]
    assert "Juniper" not in me.export()


@pytest.mark.parametrize("with_ids", [False, True])
def test_turns_that_were_stored_with_reasoning_and_identity_numbers_are_recognised(me, database, with_ids):
    sent = ["My passphrase is blue horse staple, and my SSN is 412-55-9087", "<think>How rash.</think>Hm.", "Bye."]
    chat = [
        turn(text, role) | ({"id": number} if with_ids else {})
        for number, (text, role) in enumerate(zip(sent, ("user", "assistant", "user"), strict=True))
    ]
    me.say(*chat[:2], conversation_id="c")
    assert me.texts() == ["My passphrase is [redacted], and my SSN is [redacted]", "Hm."]
    own, space = as_format_1(database, me), msgspec.convert(database.spaces.find_one({"user_id": me.user}), Space)
    for number, said in enumerate(chat[:2]):
        text = said["content"].replace("blue horse staple", "[redacted]")
        stored = {"text": text, "digests": [space.digest(said["role"], None, text)]}
        database.messages.update_one(own | {"number": number}, {"$set": stored})
    assert me.say(*chat, conversation_id="c")["stored"] == 1


def test_an_edit_loses_the_conversations_secret(me):
    me.say(*CHAT[:2], turn("Hello", id="a"), conversation_id="c")
    edited = ok(me.try_call("PUT", "/messages/a", {"content": "Juniper77 again"}, conversation_id="c"))
    assert edited["content"] == "[redacted] again"


def test_no_digest_depends_on_a_secret(me):
    for conversation, pin in (("a", "4821"), ("b", "9377")):
        me.say(f"My PIN is {pin}", reply("Hm."), conversation_id=conversation)
        me.say(f"I tried {pin} twice.", conversation_id=conversation)
    assert len({tuple(message["digests"]) for message in records(me, "message")}) == 3


def test_an_exchange_may_repeat_the_first(me):
    for city in ("Vigo", "Graz", "Vigo"):
        me.say(f"I live in {city}.", reply("Noted."), conversation_id="c")
    assert me.facts() == ["I live in Vigo"]


def test_replies_may_share_a_placeholder_id(me):
    chat = ["Hello", reply("Hi.", id="__fake_id__"), "Bye", reply("Bye.", id="__fake_id__")]
    assert [me.say(*chat[:end], conversation_id="c")["stored"] for end in (2, 4, 4)] == [2, 2, 0]


def test_a_receipt_does_not_grow_with_its_transcript_and_expires(me, database):
    chat = [reply(f"Step {number}.") for number in range(40)]
    for end in (2, 40):
        me.say(*chat[:end], conversation_id="c", wait=False, headers={"Idempotency-Key": str(end)})
    receipts = records(me, "receipt")
    assert sorted(receipt["runs"] for receipt in receipts) == [[[0, 2]], [[0, 40]]]
    assert all(receipt["expires_at"] for receipt in receipts)
    assert database.receipts.index_information()["expires_at_1"]["expireAfterSeconds"] == 0


@pytest.mark.parametrize("kept_in", ["database", "export"])
async def test_a_receipt_of_format_1_still_answers(me, other, stack, database, kept_in):
    chat = [turn("I keep bees.", id="a"), reply("Lovely.", id="b")]
    request = {"conversation_id": "c", "headers": {"Idempotency-Key": "k"}}
    me.say(reply("Hello.", id="first"), conversation_id="c")
    first = me.say(*chat, **request)
    keys = {message["origin"]["message_id"]: message["key"] for message in records(me, "message")}
    ok(me.try_call("DELETE", "/messages/b", conversation_id="c"))
    old = {"$set": {"digest": "old", "messages": [[keys[id], id] for id in "ab"]}}
    own = as_format_1(database, me)
    if kept_in == "database":
        database.receipts.update_one(own, old | {"$unset": {"runs": 1, "conversation": 1, "expires_at": 1}})
        db = Database(stack.settings)
        await migrate_user(db, await db.space(own["space"]))
        await db.client.close()
    else:
        header, *lines = map(json.loads, me.export().splitlines())
        [line] = [line for line in lines if line["kind"] == "receipt"]
        line["record"] = {"key": line["record"]["key"], "conversation_id": "c"} | old["$set"]
        export = "\n".join(map(json.dumps, [header | {"version": 1}, *lines]))
        ok(me.api.post("/import", params={"user_id": other.user}, content=export))
        me = other
    assert me.say(*chat, **request)["message_ids"] == first["message_ids"]
    assert me.try_say(turn("I keep ants.", id="x"), chat[1], **request).status_code == 409


def test_a_wait_ends_when_its_user_is_erased(me):
    """One that lasted would be answered 202."""

    def step(number):
        return me.api.delete(f"/users/{me.user}") if number % 8 == 4 else me.try_say(f"I like bus {number}.")

    with ThreadPoolExecutor(12) as pool:
        assert {answer.status_code for answer in pool.map(step, range(24))} == {200}
