import io
import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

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
    assert question["content"].endswith("What should I cook?")


@pytest.mark.parametrize("example", sorted(set(CHATS) - {"proxy_chat"}))
def test_the_chat_goes_on_while_scrubjay_is_down(chat, monkeypatch, capsys, example):
    monkeypatch.setenv("SCRUBJAY_URL", f"http://127.0.0.1:{free_port()}")
    chat(example, "Hello.\nStill there?\n")
    assert capsys.readouterr().out == "Noted.\nNoted.\n"


def test_the_store(chat, capsys):
    chat("langgraph_store", "pet: I have a cat called Miso\npet: I have a dog called Rex\nWhat is my pet called?\n")
    assert capsys.readouterr().out == "Saved.\nSaved.\nI have a dog called Rex\n"


def test_an_applications_tests_get_a_stack_and_leave_nothing(servers, tmp_path, monkeypatch):
    """On this run's servers, which is quicker. The environment's own settings must not be used."""
    folder = shutil.copytree(EXAMPLES / "testing", tmp_path / "tests")
    urls = {name: getattr(servers, name).get_secret_value() for name in ("mongo_url", "amqp_url")}
    with (folder / "conftest.py").open("a") as conftest:
        conftest.write(f"import pytest\n@pytest.fixture(scope='session')\ndef scrubjay_settings(): return {urls}\n")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setenv("SCRUBJAY_EMBEDDING_URL", f"http://127.0.0.1:{free_port()}/v1")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    run = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True)
    assert "2 passed" in run.stdout, run.stdout + run.stderr
    assert not list(scratch.glob("scrubjay-*"))
