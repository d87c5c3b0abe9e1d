import io
import json
import runpy
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from scrubjay.client import call
from scrubjay.stack import free_port
from tests.stacks import eventually

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*.py"))


class FakeModel(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.prompts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["messages"])
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": "Noted."}}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"id": "x", "model": "fake", "choices": [choice]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(params=EXAMPLES, ids=lambda path: path.stem)
def chat(request, client, monkeypatch):
    """Types into a new session of an example, and gives the last prompt that the model got."""
    with ThreadingHTTPServer(("127.0.0.1", 0), FakeModel) as model:
        model.prompts = []
        threading.Thread(target=model.serve_forever, args=[0.02]).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{model.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "none")
        monkeypatch.setenv("LANGSMITH_TRACING", "false")
        monkeypatch.setattr(sys, "argv", ["example", "ana"])

        def session(typed):
            monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
            runpy.run_path(str(request.param), run_name="__main__")
            return model.prompts[-1]

        yield session
        model.shutdown()


def test_a_later_session_knows_what_an_earlier_one_was_told(chat, client):
    chat("I'm allergic to peanuts.\nAny ideas?\n")
    eventually(lambda: client.stats("ana").messages.done == 4)
    system, question = chat("What should I cook?\n")
    assert "allergic to peanuts" in system["content"]
    assert question["content"] == "What should I cook?"


def test_the_chat_goes_on_while_scrubjay_is_down(chat, monkeypatch, capsys):
    monkeypatch.setenv("SCRUBJAY_URL", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setattr(call, "LONGEST_PAUSE", 0)
    chat("Hello.\nStill there?\n")
    assert capsys.readouterr().out == "Noted.\nNoted.\n"
