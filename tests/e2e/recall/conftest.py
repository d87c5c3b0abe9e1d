import pytest

from tests.e2e.caller import Caller


@pytest.fixture
def chat(api, user):
    return Caller(api, user)


@pytest.fixture
def team(api, user):
    return Caller(api, f"team-of-{user}")
