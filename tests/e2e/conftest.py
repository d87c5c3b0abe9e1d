import pytest

from tests.e2e.caller import Caller


@pytest.fixture
def me(api, user):
    return Caller(api, user)


@pytest.fixture
def other(api, user):
    return Caller(api, f"{user}-other")
