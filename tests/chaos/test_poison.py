import sys
from pathlib import Path

import pytest

from scrubjay.stack import services
from tests.stacks import counts, eventually, say


@pytest.mark.parametrize(
    ("worker", "how", "reason"),
    [("extractor", "raise", "ZeroDivisionError"), ("store", "die", "ended the worker's process")],
)
def test_a_message_that_breaks_a_worker_fails_alone_and_can_be_retried(rig, api, user, worker, how, reason):
    supervisor = rig.stack.supervisor
    with rig.down(worker):
        say(api, user, "I live in Riga.", "I like tea.", "I have a landmine.")
        command = [sys.executable, Path(__file__).with_name("trapped.py"), worker, how]
        supervisor.start("trapped", command, services.environment(rig.stack.settings))
        try:
            eventually(lambda: not counts(api, user)["pending"], seconds=180)
        finally:
            log = supervisor.stop("trapped").log

    assert counts(api, user) == {"pending": 0, "done": 2, "failed": 1}
    [failed] = api.get("/messages", params={"user_id": user, "status": "failed"}).json()["items"]
    assert failed["content"] == "I have a landmine."
    assert reason in failed["error"]
    assert "landmine" not in log.read_text()

    assert api.post("/messages/retry", json={"user_id": user}).json() == {"retried": 1}
    eventually(lambda: counts(api, user) == {"pending": 0, "done": 3, "failed": 0})
    facts = {memory["fact"] for memory in api.get("/memories", params={"user_id": user}).json()["items"]}
    assert facts == {"I live in Riga", "I have a landmine", "I like tea"}
