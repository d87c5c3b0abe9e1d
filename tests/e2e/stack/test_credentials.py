import os
import subprocess
import sys

import pytest
from pydantic import SecretStr

from scrubjay.stack import services


@pytest.mark.parametrize(
    ("service", "setting", "spoil", "cause"),
    [
        ("extractor", "amqp_url", lambda url: url.replace("@", "hunter2@"), "RabbitMQ refuses the user name"),
        ("gateway", "amqp_url", lambda url: url + "missing", "RabbitMQ has no virtual host"),
        ("store", "amqp_url", lambda url: url.replace("@", "/hunter2@"), "SCRUBJAY_AMQP_URL is not a URL"),
        ("store", "mongo_url", lambda url: url.replace("@", "hunter2@"), "MongoDB refuses the user name"),
        ("store", "mongo_url", lambda url: url.replace("@", "@hunter2@"), "SCRUBJAY_MONGO_URL is not a URL"),
    ],
)
def test_a_service_that_a_server_refuses_exits_with_78_and_says_why(fresh_settings, service, setting, spoil, cause):
    with fresh_settings(api_key="key") as settings:
        wrong = settings.model_copy(update={setting: SecretStr(spoil(getattr(settings, setting).get_secret_value()))})
        command = [sys.executable, "-m", f"scrubjay_{service}"]
        ended = subprocess.run(command, env=services.environment(wrong), capture_output=True, text=True, timeout=120)
    assert ended.returncode == os.EX_CONFIG
    assert ended.stderr.splitlines()[-1].startswith(cause)
    assert "hunter2" not in ended.stderr
    assert "Traceback" not in ended.stderr
