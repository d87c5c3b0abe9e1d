import signal

import httpx
import pytest

from tests.stacks import counts, eventually, say


def ready(rig, **params):
    return httpx.get(f"{rig.stack.url}/readyz", params=params, timeout=30)


def troubles(rig):
    reply = ready(rig, pipeline=True)
    return {part for part, state in reply.json()["checks"].items() if state != "ok"} if reply.is_error else set()


def recall(api, user, query):
    found = api.post("/search", json={"user_id": user, "query": query}).raise_for_status().json()
    return [memory["fact"] for memory in found["memories"]]


def service_pids(rig):
    return {name: child.process.pid for name, child in rig.stack.supervisor.children.items()}


def test_without_the_broker_messages_are_accepted_and_recall_works(rig, api, user):
    say(api, user, "I live in Berlin.", wait=True)
    before = service_pids(rig)
    with rig.down("rabbitmq"):
        eventually(lambda: "broker" in troubles(rig))
        assert ready(rig).status_code == 200
        assert say(api, user, "I moved to Riga.").status_code == 202
        assert recall(api, user, "Where do I live?") == ["I live in Berlin"]

    eventually(lambda: recall(api, user, "Where do I live?") == ["I moved to Riga"])
    assert service_pids(rig) == before


def test_without_mongodb_callers_get_503(rig, api, user):
    say(api, user, "I live in Berlin.", wait=True)
    before = service_pids(rig)
    with rig.down("mongodb", signal.SIGKILL):
        # Left to its defaults, the driver would outwait this client.
        api.timeout = 15
        for reply in (say(api, user, "I keep bees."), api.post("/search", json={"user_id": user, "query": "home"})):
            assert reply.status_code == 503
            assert "MongoDB" in reply.json()["detail"]
        assert ready(rig).status_code == 503
        assert httpx.get(f"{rig.stack.url}/healthz").status_code == 200

    rig.wait_until_healed()
    say(api, user, "I moved to Riga.")
    eventually(lambda: recall(api, user, "Where do I live?") == ["I moved to Riga"])
    assert counts(api, user) == {"pending": 0, "done": 2, "failed": 0}
    assert service_pids(rig) == before


@pytest.mark.parametrize("worker", ["extractor", "store"])
def test_sigterm_finishes_or_returns_the_work_in_hand(rig, api, user, worker):
    say(api, user, *(f"I visited {number} museums." for number in range(300)))
    with rig.down(worker) as child:
        assert child.process.returncode == 0
        eventually(lambda: worker in troubles(rig))
    eventually(lambda: counts(api, user) == {"pending": 0, "done": 300, "failed": 0})


def test_a_broker_whose_disk_is_full_is_named_and_loses_nothing(rig, api, user):
    configuration = rig.servers.settings.home / "rabbitmq" / "rabbitmq.conf"
    usual = configuration.read_text()
    try:
        with rig.down("rabbitmq"):
            configuration.write_text(f"{usual}disk_free_limit.absolute = {2**60}\n")
        # The broker tells only those who publish.
        eventually(
            lambda: say(api, user, "I like tea.") and "disk" in ready(rig, pipeline=True).json()["checks"]["broker"]
        )
    finally:
        with rig.down("rabbitmq", signal.SIGKILL):
            configuration.write_text(usual)
    eventually(lambda: not counts(api, user)["pending"])
    rig.wait_until_healed()
    assert recall(api, user, "tea") == ["I like tea"]
