import io
import json
import runpy
import sys
from pathlib import Path

import pytest

from scrubjay.client import call
from scrubjay.stack import free_port
from tests.stacks import eventually

EXAMPLES = Path(__file__).parents[3] / "examples"
CHATS = sorted(path.stem for path in EXAMPLES.glob("*_chat.py"))


@pytest.fixture
def chat(client, model_in_environment, monkeypatch):
    """Types into a new session of an example."""
    monkeypatch.setattr(sys, "argv", ["example", "ana"])

    def session(example, typed):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        runpy.run_path(str(EXAMPLES / f"{example}.py"), run_name="__main__")

    return session


@pytest.mark.parametrize("example", CHATS)
def test_a_later_session_knows_what_an_earlier_one_was_told(chat, client, chat_model, example):
    chat(example, "I'm allergic to peanuts.\nAny ideas?\n")
    eventually(lambda: client.stats("ana").messages.done == 4)
    chat(example, "What should I cook?\n")
    *system, question = chat_model.prompt
    assert "allergic to peanuts" in json.dumps(system)
    assert question["content"] == "What should I cook?"


@pytest.mark.parametrize("example", sorted(set(CHATS) - {"proxy_chat"}))
def test_the_chat_goes_on_while_scrubjay_is_down(chat, monkeypatch, capsys, example):
    monkeypatch.setenv("SCRUBJAY_URL", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setattr(call, "LONGEST_PAUSE", 0)
    chat(example, "Hello.\nStill there?\n")
    assert capsys.readouterr().out == "Noted.\nNoted.\n"
