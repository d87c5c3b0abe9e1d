"""`scrubjay up` as a user runs it, with servers of its own."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest
from pymongo import MongoClient
from pymongo.errors import OperationFailure

from scrubjay import local
from scrubjay.settings import Settings
from scrubjay.stack import StackError, free_port, preflight, services
from scrubjay.stack.foreground import welcome
from tests.stacks import api_client, eventually, survivors

UP = [Path(sys.executable).with_name("scrubjay"), "up"]


def environment(home):
    own = {"host": "127.0.0.1", "port": free_port(), "api_key": None, "mongo_url": None, "amqp_url": None}
    elsewhere = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), str(home.parent))
    return services.environment(Settings(home=home, **own)) | elsewhere


def hear_hangups():
    """Even if the tests themselves run under `nohup`."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@contextmanager
def serving(home):
    with subprocess.Popen(
        UP, env=environment(home), stdout=subprocess.PIPE, text=True, preexec_fn=hear_hangups
    ) as process:
        try:
            printed = ""
            for line in process.stdout:
                printed += line
                if line.lstrip().startswith("-d "):
                    break
            assert "is ready" in printed
            yield process, printed, psutil.Process(process.pid).children(recursive=True)
        finally:
            process.terminate()


def check_it_is_closed_to_others(home, printed, family):
    stack = local.running(home)
    links, commands = [], []
    for child in family:
        with suppress(psutil.Error):  # The broker runs `df` now and then.
            links += child.net_connections()
            commands += child.cmdline()
    assert {link.laddr.ip for link in links if link.status == psutil.CONN_LISTEN} - {"::1"} == {"127.0.0.1"}

    secrets = [stack.api_key, *(httpx.URL(url).password for url in (stack.mongo_url, stack.amqp_url))]
    logs = [log.read_text() for log in (home / "logs").iterdir()]
    in_the_open = "".join([printed, *logs, *commands])
    assert not [secret for secret in secrets if secret in in_the_open]
    assert "Riga" not in "".join(logs)
    assert not [path for path in [home, *home.iterdir()] if path.stat().st_mode & 0o077 and path.name != "lock"]

    with MongoClient("127.0.0.1", httpx.URL(stack.mongo_url).port) as stranger, pytest.raises(OperationFailure):
        stranger[stack.namespace].messages.find_one()
    with pytest.raises(StackError):
        preflight.check_rabbitmq(f"amqp://guest:guest@127.0.0.1:{httpx.URL(stack.amqp_url).port}/")


def test_up_serves_keeps_its_data_and_leaves_nothing_running_however_it_ends(tmp_path):
    home = tmp_path / "Zoë's data folder"
    with serving(home) as (process, printed, family):
        request = re.search(r"curl .*", printed, re.DOTALL).group()
        assert "I moved to Riga" in subprocess.check_output(request, shell=True, text=True, stderr=subprocess.DEVNULL)
        check_it_is_closed_to_others(home, printed, family)

        second = subprocess.run(UP, env=environment(home), capture_output=True, text=True)
        assert second.returncode == 1
        assert "already running" in second.stderr

        process.kill()
    eventually(lambda: not survivors(family))
    assert local.running(home) is None

    for path in home.iterdir():  # As a careless copy leaves them.
        path.chmod(0o755)
    with serving(home) as (process, printed, family):
        check_it_is_closed_to_others(home, printed, family)
        with api_client(local.running(home)) as api:
            assert "Riga" in api.get("/memories", params={"user_id": "ana"}).json()["items"][0]["fact"]
        process.send_signal(signal.SIGHUP)
        assert process.wait() == 0
    eventually(lambda: not survivors(family))
    assert not (home / local.RUNNING_FILE).exists()
    # Such as the device id and the upload queue of ONNX Runtime's telemetry.
    assert list(tmp_path.iterdir()) == [home]


def test_a_terminal_gets_a_sign_in_link(stack):
    assert f"{stack.url}/#key={stack.api_key}\n" in welcome(stack, stack.settings, terminal=True)
