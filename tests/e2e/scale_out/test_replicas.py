"""Two of each service on one database and one set of queues."""

import pytest

from tests.chaos.player import Player, verify
from tests.chaos.run import play
from tests.chaos.script import scripts
from tests.stacks import api_client, say


@pytest.fixture(scope="module")
def twins(another_stack):
    with (
        another_stack() as first,
        another_stack(namespace=first.settings.namespace, api_key=first.api_key) as second,
        api_client(first) as one,
        api_client(second) as other,
    ):
        yield first.settings, one, other


def test_several_of_each_service_give_the_same_results_as_one(twins, api, user):
    settings, *gateways = twins
    plays = scripts(200, seed=2, per_user=50)
    single, several = Player([api], user), Player(gateways, user)
    play(single, plays)
    play(several, plays)
    verify(settings, plays, several, single)


def test_a_delete_through_one_gateway_is_gone_from_the_others_next_search(twins, user):
    _, one, other = twins
    search = {"user_id": user, "query": "allergic to peanuts"}
    say(one, user, "I am allergic to peanuts.", wait=True)
    [memory] = other.post("/search", json=search).json()["memories"]

    one.delete(f"/memories/{memory['id']}").raise_for_status()

    found = other.post("/search", json=search).raise_for_status().json()
    assert found["memories"] == []
    assert not any("peanuts" in message["content"] for message in found["messages"])
