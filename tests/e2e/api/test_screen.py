from tests.e2e.caller import Caller, ok, reply


def test_only_what_is_worth_keeping_is_remembered_and_the_reply_says_why(api, user):
    text = "I keep ferrets. I prefer the third draft. What now?"
    assert [memory["fact"] for memory in Caller(api, user).teach(text)] == ["I keep ferrets"]
    found = ok(api.post("/extract-memory", json={"text": text, "explain": True}))
    assert [candidate["fact"] for candidate in found["candidates"]] == ["I keep ferrets"]
    assert [(decision["text"], decision["kept"], decision["reason"]) for decision in found["decisions"]] == [
        ("I keep ferrets", True, "worth_keeping"),
        ("I prefer the third draft", False, "task"),
        ("What now?", False, "no_statement"),
    ]


def test_what_a_caller_or_speaker_asks_to_keep_is_kept(api, user):
    caller = Caller(api, user)
    caller.remember("I'm ready for the next exercise")
    caller.say("Please remember that I prefer the third draft.")
    assert caller.facts() == ["I prefer the third draft", "I'm ready for the next exercise"]


def test_another_language_gets_one_warning_that_names_the_setting(api, user):
    caller = Caller(api, user)
    [warning] = caller.say("Hello", "Ich wohne in Erfurt.", "Ich habe zwei Katzen.")["warnings"]
    assert warning.startswith("messages.1 ")
    assert "SCRUBJAY_MULTILINGUAL=true" in warning
    assert caller.facts() == []
    assert caller.say("How do I say cat in German?", reply("Das ist eine Katze."))["warnings"] == []
