import pytest

from tests.e2e.caller import Caller
from tests.openai_server import openai_server


@pytest.fixture
def me(api, user):
    return Caller(api, user)


@pytest.fixture
def other(api, user):
    return Caller(api, f"{user}-other")


@pytest.fixture(scope="module")
def endpoint():
    """A fake of an OpenAI-compatible server, for a stack of the module's own to call."""
    with openai_server() as server:
        yield server
