import pytest

from tests.chaos.rig import rig as start_rig
from tests.stacks import api_client


@pytest.fixture(scope="package")
def started(tmp_path_factory):
    with start_rig(tmp_path_factory.mktemp("rig")) as rig:
        yield rig


@pytest.fixture
def rig(started, monkeypatch):
    monkeypatch.setattr("scrubjay.stack.supervisor.MAX_RESTART_DELAY", 0)
    started.wait_until_healed()
    return started


@pytest.fixture
def api(rig):
    with api_client(rig.stack) as client:
        yield client
