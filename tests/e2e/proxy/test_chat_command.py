import pytest
from typer.testing import CliRunner

from scrubjay.cli.app import app
from scrubjay.cli.chat_session import Session
from scrubjay.client import Client
from scrubjay.client.completions import Completions
from tests.e2e.caller import reply, turn


@pytest.fixture(autouse=True)
def environment(stack, key, monkeypatch):
    monkeypatch.setenv("SCRUBJAY_URL", stack.url)
    monkeypatch.setenv("SCRUBJAY_API_KEY", key)
    monkeypatch.delenv("SCRUBJAY_USER", raising=False)


def chat(typed, *options):
    return CliRunner().invoke(app, ["chat", *options], input=typed, catch_exceptions=False)


def test_piped_lines_are_turns_of_one_chat(chat_model, stored):
    chat_model.names = ["tiny-embed", "fake"]
    chat_model.answers.extend(["Hi \x1b[2Jthere!", "Fine."])
    result = chat("Hello\n\nHow are you?\n/quit\nUnsaid\n", "--system", "Be brief.")
    assert (result.exit_code, result.stdout) == (0, "Hi \\x1b[2Jthere!\nFine.\n")
    assert chat_model.prompt[:3] == [turn("Be brief.", "system"), turn("Hello"), reply("Hi \x1b[2Jthere!")]
    assert stored() == [["Hello", "Hi \x1b[2Jthere!", "How are you?", "Fine."]]


def test_it_says_what_is_wrong(chat_model):
    chat_model.names = ["small", "large"]
    assert "--model" in chat("Hello\n").stderr
    chat_model.answers.append(lambda model: model.whole(404, {"error": {"message": "No model huge"}}))
    result = chat("Hello\n", "--model", "huge")
    assert (result.exit_code, result.stderr) == (1, "No model huge\n")


def test_a_terminal_shows_what_is_remembered(user, chat_model, monkeypatch, capsys):
    typed = iter(["I live in Porto.", "I moved to Riga.", "/new", "Where do I live?", "/memories", "/quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    monkeypatch.setattr("scrubjay.cli.chat_session.REMEMBERING_SECONDS", 60)
    with Client() as client, pytest.raises(SystemExit):
        Session(client, Completions(), user, "fake", None, None).converse(shows_memories=True)
    printed = capsys.readouterr()
    assert {line.strip() for line in printed.err.splitlines() if line.startswith(" ")} == {
        "remembered: I live in Porto",
        "no longer: I live in Porto",
        "remembered: I moved to Riga",
    }
    assert "I moved to Riga" in printed.out
    assert [message["role"] for message in chat_model.prompt if message["role"] != "system"] == ["user"]
    assert "Riga" in chat_model.prompt[0]["content"]
