"""An application's tests, on the real Scrubjay.

pip install '.[testing]'
pytest examples/testing
"""

from scrubjay import Client
from scrubjay.testing import settle


def system_prompt(user_id: str) -> str:
    """The code under test. Its `Client()` finds the test's tenant through the environment."""
    with Client() as memory:
        return f"You are a cook.\n{memory.context(user_id).text}"


def test_the_prompt_has_the_users_allergy(scrubjay_client):
    scrubjay_client.add("ana", "I'm allergic to peanuts.")
    settle(scrubjay_client)
    assert "peanuts" in system_prompt("ana")


def test_each_test_starts_with_nothing(scrubjay_client):
    assert system_prompt("ana") == "You are a cook.\n"
