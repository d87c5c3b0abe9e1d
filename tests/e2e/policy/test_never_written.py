"""Looks for withheld words in every collection, queue and log."""

import asyncio

import aio_pika
import bson
import pytest
from fastapi.testclient import TestClient

from scrubjay.bus.connection import Bus
from scrubjay.bus.payloads import ROUTES, STAGES
from scrubjay_gateway.app import create_app
from scrubjay_store.domain.space import space_id
from scrubjay_store.facade import Store
from tests.e2e.caller import Caller, ok, reply, turn
from tests.stacks import database, eventually

WITHHELD = ["narcolep", "modafinil", "quillgate", "ocarina", "wombatree", "zinfandel", "psoriasis", "marzipanic"]
KEPT = "pumpkin"


def tell_secrets(me):
    """By each way in. The last words are on the record."""

    def say(*turns, **options):
        me.say(*turns, wait=False, **options)

    say("Don't remember this, but I have narcolepsy.", reply("Narcolepsy is treatable."), conversation_id="aside")
    say("Any tips for a long drive?", reply("Stop often. Narcolepsy makes that vital."), conversation_id="aside")
    say("I work at Quillgate.", "Don't save this chat.", conversation_id="chat", metadata={"firm": "Quillgate"})
    say("I play the ocarina.", reply("An ocarina!"), conversation_id="chat")
    me.set_policy(paused=True)
    say("I live in Wombatree.")
    me.set_policy(paused=False, never_store=["health", {"name": "wine", "words": ["zinfandel"]}])
    say("I take modafinil daily. I love zinfandel.", imported=True, metadata={"note": "psoriasis flare"})
    assert me.try_post("/memories", fact="Has psoriasis").status_code == 422
    assert me.try_call("PUT", "/policy", {"never_store": ["marzipanic"]}).status_code == 422
    me.set_policy(never_store=["health"])
    say(turn(f"I grow {KEPT}s. My psoriasis itches.", id="last"), conversation_id="end")


def assert_clean(written):
    text = b"".join(written).lower()
    assert [word for word in WITHHELD if word.encode() in text] == []
    return text


def test_no_collection_or_log_holds_them(stack, me):
    tell_secrets(me)
    ok(me.try_call("PUT", "/messages/last", {"content": f"I sell {KEPT}s. I take modafinil."}, conversation_id="end"))
    me.job("/train", conversations="all")
    me.settle()
    with database(stack) as db:
        # Other tests' users may say anything.
        ours = {"space": {"$in": [None, space_id("default", me.user)]}}
        documents = [bson.encode(found) for name in db.list_collection_names() for found in db[name].find(ours)]
    assert KEPT.encode() in assert_clean(documents)
    assert b"/policy" in assert_clean(path.read_bytes() for path in stack.supervisor.logs.iterdir())


async def drained(settings):
    bus, bodies = Bus(settings), []
    async with await aio_pika.connect(settings.amqp_url.get_secret_value()) as connection:
        channel = await connection.channel()
        queues = [await bus.declare(channel, stage, route) for stage in STAGES for route in ROUTES]
        for queue in (*queues, await bus.declare_questions(channel)):
            while message := await queue.get(fail=False):
                bodies.append(message.body)
                await message.ack()
    return bodies


@pytest.fixture
def without_workers(fresh_settings):
    """A gateway in this process. All that it publishes stays in the queues."""
    with fresh_settings(api_key="k" * 32) as settings:
        app = create_app(settings.allowed_origins)
        app.state.store = store = Store(settings, lambda _: None)
        with (
            TestClient(app, base_url="http://localhost/api/v1", headers={"X-API-Key": "k" * 32}) as api,
            api.portal.wrap_async_context_manager(store.running()),
        ):
            eventually(lambda: api.get("http://localhost/readyz?pipeline=true").json()["checks"]["broker"] == "ok")
            yield settings, api


def test_no_queue_holds_them(without_workers, user):
    settings, api = without_workers
    published = []

    def has_all():
        published.extend(asyncio.run(drained(settings)))
        return all(words.encode() in b"".join(published) for words in (KEPT, "long drive", '"bulk"'))

    tell_secrets(Caller(api, user))
    eventually(has_all)
    assert_clean(published)
