import pytest

from tests.e2e.api.person import Person


@pytest.fixture
def me(api, user):
    return Person(api, user)


@pytest.fixture
def other(api, user):
    return Person(api, f"{user}-other")
