import pytest

from tests.e2e.caller import Caller


@pytest.fixture
def me(api, user):
    return Caller(api, user)
