"""What an operator leans on: the files in deploy/ name things that exist, and the logs follow a request."""

import json
import re
from pathlib import Path

from scrubjay.bus.connection import Bus
from scrubjay.bus.payloads import STAGES
from scrubjay.settings import Settings
from scrubjay.stack import SERVICES
from tests.stacks import eventually, say

DEPLOY = Path(__file__).parents[3] / "deploy"


def named(pattern, *files):
    return {name for file in files for name in re.findall(pattern, file.read_text())}


def test_the_alerts_use_metrics_that_the_gateway_serves(stack, api, user):
    say(api, user, "I keep bees.", wait=True)
    served = set(re.findall(r"^scrubjay_\w+", api.get(f"{stack.url}/metrics").text, re.MULTILINE))
    used = named(r"scrubjay_\w+", DEPLOY / "alerts.yml")
    assert used and used <= served


def test_the_deployments_name_real_settings_and_queues():
    files = [DEPLOY / "Dockerfile", *DEPLOY.rglob("*.yaml")]
    assert {name.lower() for name in named(r"SCRUBJAY_(\w+)", *files)} <= Settings.model_fields.keys()
    assert named(r"scrubjay_(\w+)", *files) == set(SERVICES)
    bus = Bus(Settings(amqp_url="amqp://127.0.0.1", namespace="scrubjay"))
    assert named(r"queueName: ([\w.]+)", *files) == {bus.queue(stage, "bulk") for stage in STAGES}


def test_one_request_id_is_in_the_logs_of_all_three_services(stack, api, user):
    request_id = say(api, user, "I keep alpacas.", wait=True).headers["X-Request-ID"]
    for service in SERVICES:
        log = stack.supervisor.children[service].log
        eventually(lambda log=log: request_id in log.read_text())
        lines = log.read_text().splitlines()
        assert {json.loads(line)["service"] for line in lines if request_id in line} == {service}
        assert not [line for line in lines if "alpaca" in line]
