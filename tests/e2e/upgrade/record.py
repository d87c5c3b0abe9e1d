"""Records what release 0.1.0 stores: `python -m tests.e2e.upgrade.record`. It runs that commit's own services.

The recording is committed, and every later release must open it as it is.
"""

import asyncio
import gzip
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import aio_pika
from bson import json_util
from pymongo import MongoClient

RELEASE = "8e5d1d4"
RECORDING = Path(__file__).with_name("release-0.1.0.json.gz")
USERS = ("ana", "team")


def live_a_life(ana, team):
    from tests.e2e.caller import ok, reply, turn

    def say(day, *turns, **options):
        dated = [(turn(each) if isinstance(each, str) else each) | {"timestamp": f"2025-03-{day:02}"} for each in turns]
        return ana.say(*dated, **{"conversation_id": f"day{day}"} | options)

    say(1, "I work at Acme.", reply("Noted."), "I live in Accra. I like plums.")
    say(2, "I joined Greenpeace.")
    say(3, "I moved to Vigo.", "I keep geese.", "My friend Ada works at Fernhill Mill.")
    say(4, "I like rowing.", "I like kale.", "I visited Leeds.", "I drive a Honda.")
    say(5, "Forget what I said about Leeds.", "I sold the Honda.", turn("I like limes.", id="limes"))
    say(6, "My favourite colour is teal.", "My favourite colour is ochre.")
    say(7, reply("What's your name?"), "Anabel")
    say(8, "I like figs.", scope="agent", agent_id="cook")
    say(9, "I like quinces.", extract=False)
    say(10, *[turn("I like tea.", id=number) for number in range(105)])
    ana.remember("Plays the oboe and is allergic to walnuts", importance_score=0.4, metadata={"from": "intake"})
    ana.edit(ana.memory("plums"), importance_score=0.2, fact="I like ripe plums", metadata={"a.b": 1})
    ana.edit(ana.memory("rowing"), status="archived")
    ana.edit(ana.memory("kale"), tags=["food"])
    for words in ("geese", "ochre"):
        ana.erase(ana.memory(words))
    ok(ana.try_call("DELETE", "/messages/limes", conversation_id="day5"))
    ok(ana.api.post("/links", json={"source": ana.memory("plums")["id"], "target": ana.memory("Vigo")["id"]}))
    team.say(*(turn(f"Our rent is {rent} euros.", name=name) for name, rent in (("Ann", 900), ("Bo", 950))))
    team.say(turn("I have lupus.", name="Philomena"), conversation_id="private")
    team.erase(team.memory("lupus"))
    ok(team.try_call("DELETE", "/conversations/private"))
    for caller in (ana, team):
        caller.settle()


def seen(caller):
    lists = ("/memories", {"mode": "history"}), ("/messages", {})
    return {path: caller.get(path, all_scopes=True, limit=1000, **query)["items"] for path, query in lists}


async def waiting_in_the_broker(settings):
    queues = {}
    async with await aio_pika.connect(settings.amqp_url.get_secret_value()) as connection:
        channel = await connection.channel()
        for name in ("messages.live", "candidates.live"):
            queue = await channel.get_queue(f"{settings.namespace}.{name}")
            queues[name] = [(await queue.get(timeout=30)).body.decode()]
    return queues


def record(home):
    """Runs in the release's own tree."""
    import time

    from scrubjay.settings import Settings
    from scrubjay.stack import free_port, running
    from tests.e2e.caller import Caller, ok
    from tests.stacks import api_client, drop_namespace

    with running(Settings(home=home, port=free_port(), namespace="recording")) as stack, api_client(stack) as api:
        ana, team = (Caller(api, user) for user in USERS)
        live_a_life(ana, team)
        recorded = {
            "key": ok(api.post("/keys", json={"user_id": "ana"}))["key"],
            "seen": {caller.user: seen(caller) for caller in (ana, team)},
            "export": ana.export(),
            "backup": api.get("/backup").raise_for_status().text,
        }
        for stopped, text in (("store", "I own a canoe."), ("extractor", "I collect maps.")):
            stack.supervisor.stop(stopped)
            Caller(api, "late").say(text, wait=False)
            time.sleep(3)
        recorded["queues"] = asyncio.run(waiting_in_the_broker(stack.settings))
        with MongoClient(stack.settings.mongo_url.get_secret_value()) as mongo:
            db = mongo["recording"]
            names = db.list_collection_names()
            recorded["collections"] = {name: list(db[name].find()) for name in names}
            recorded["indexes"] = {name: [dict(index) for index in db[name].list_indexes()] for name in names}
        drop_namespace(stack.settings)
    RECORDING.write_bytes(gzip.compress(json_util.dumps(recorded).encode(), mtime=0))


if __name__ == "__main__":
    if sys.argv[1:]:
        record(Path(sys.argv[1]))
    else:
        with TemporaryDirectory() as tree:
            subprocess.run(["tar", "-xC", tree], input=subprocess.check_output(["git", "archive", RELEASE]), check=True)
            folders = ["", "services/extractor", "services/gateway", "services/store"]
            paths = {"PYTHONPATH": os.pathsep.join(f"{tree}/{folder}" for folder in folders)}
            subprocess.check_call([sys.executable, "-P", __file__, f"{tree}/home"], env=os.environ | paths)
