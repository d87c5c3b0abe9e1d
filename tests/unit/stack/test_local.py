import os
import subprocess

import pytest

from scrubjay import local
from scrubjay.settings import Settings


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("URL", "API_KEY", "HOST", "PORT"):
        monkeypatch.delenv(f"SCRUBJAY_{name}", raising=False)
    return tmp_path


def announce(home, pid):
    record = local.Running(
        pid=pid, url="http://127.0.0.1:9001", namespace="n", api_key="live", mongo_url="m", amqp_url="a"
    )
    (home / local.RUNNING_FILE).write_text(record.model_dump_json())


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ("http://127.0.0.1:9001", "live")),
        ({"api_key": "mine"}, ("http://127.0.0.1:9001", "mine")),
        ({"url": "http://localhost:9001/"}, ("http://localhost:9001/", "live")),
        ({"url": "http://localhost:9002"}, ("http://localhost:9002", None)),
        ({"url": "https://memory.example:9001"}, ("https://memory.example:9001", None)),
        ({"url": "https://memory.example", "api_key": "mine"}, ("https://memory.example", "mine")),
    ],
)
def test_the_key_of_the_running_stack_goes_to_that_stack_alone(home, given, expected):
    announce(home, os.getpid())
    assert local.connection(Settings(home=home, **given)) == expected


def test_the_record_of_a_killed_stack_is_ignored(home):
    with subprocess.Popen(["true"]) as ended:
        pass
    announce(home, ended.pid)
    assert local.running(home) is None
    assert local.connection(Settings(home=home)) == ("http://127.0.0.1:8420", None)
    (home / local.KEY_FILE).write_text("kept\n")
    assert local.connection(Settings(home=home)) == ("http://127.0.0.1:8420", "kept")


def test_a_record_that_a_power_cut_emptied_is_ignored(home):
    (home / local.RUNNING_FILE).touch()
    assert local.running(home) is None


@pytest.mark.parametrize(
    ("host", "url"),
    [("0.0.0.0", "http://127.0.0.1:8420"), ("::", "http://[::1]:8420"), ("localhost", "http://localhost:8420")],
)
def test_the_gateway_is_reached_at_a_real_address(home, host, url):
    assert local.gateway_url(Settings(host=host)) == url
