import secrets
from contextlib import suppress

import httpx
import pytest
from pymongo import MongoClient

from scrubjay.bus.payloads import DENSE_CHARACTERS
from scrubjay_store.writing.intake.backlog import TENANT_SHARE, USER_SHARE
from tests.stacks import api_client, counts, eventually, say, tenant_client

LIMIT = 200


@pytest.fixture(scope="module")
def stack(another_stack):
    with another_stack(max_backlog=LIMIT) as started:
        yield started


@pytest.fixture(scope="module", autouse=True)
def stopped_extractor(stack):
    """What is accepted stays pending."""
    return stack.supervisor.stop("extractor")


@pytest.fixture
def api(stack, user):
    with tenant_client(stack, user) as client:
        yield client


@pytest.fixture
def lane_of(stack):
    def lane_of(api, user, text, **options):
        message = {"role": "user", "content": text, "id": (name := secrets.token_hex(6))}
        with suppress(httpx.ReadTimeout):  # Nothing can end a wait.
            api.post("/messages", json={"user_id": user, "messages": [message], **options}, timeout=0.5)
        return eventually(lambda: messages.find_one({"origin.message_id": name}))["lane"]

    with MongoClient(stack.settings.mongo_url.get_secret_value()) as mongo:
        messages = mongo[stack.settings.namespace].messages
        yield lane_of


def test_long_text_takes_the_bulk_lane(api, lane_of, user):
    assert lane_of(api, user, "Tea. " * (DENSE_CHARACTERS // 5 + 1)) == "bulk"
    assert lane_of(api, user, "Tea.") == "live"


def test_what_exceeds_a_users_share_of_the_live_lane_takes_the_bulk_lane(api, lane_of, user):
    say(api, user, *(f"Note {number}" for number in range(USER_SHARE)))
    assert lane_of(api, user, "One more.") == "bulk"


def test_a_tenant_beyond_its_share_keeps_the_live_lane_for_callers_who_wait(stack, api, lane_of):
    say(api, "chatty", *(f"Note {number}" for number in range(TENANT_SHARE)))
    assert lane_of(api, "third", "Hello.") == "bulk"
    assert lane_of(api, "fourth", "Hello.", wait=True) == "live"
    with api_client(stack) as stranger:
        assert lane_of(stranger, "chatty", "Hello.") == "live"


def test_a_full_lane_is_429_for_that_tenant_and_lane_alone(stack, stopped_extractor, api, user):
    assert say(api, user, *(f"Note {number}" for number in range(LIMIT)), imported=True).status_code == 202

    refused = say(api, user, "I like opera.", imported=True)
    assert refused.status_code == 429
    assert int(refused.headers["Retry-After"]) > 0
    assert "bulk" in refused.json()["detail"]
    assert say(api, user, "I live in Riga.").status_code == 202
    assert counts(api, user)["pending"] == LIMIT + 1
    with api_client(stack) as stranger:
        assert say(stranger, user, "I like opera.", imported=True).status_code == 202

    stack.supervisor.resume(stopped_extractor)
    try:
        eventually(lambda: say(api, user, "I like opera.", imported=True).status_code == 202)
    finally:
        stack.supervisor.stop("extractor")
