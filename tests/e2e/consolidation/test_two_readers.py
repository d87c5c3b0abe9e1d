"""Users whose messages were read by an extractor that disagrees with today's, before and after it is replaced."""

import asyncio
import threading
from contextlib import aclosing
from dataclasses import replace

import pytest

from scrubjay.assets import spacy_model
from scrubjay.bus.connection import Bus
from scrubjay.candidates import READER_VERSION, Candidate, Claim, Position
from scrubjay.stack import running, services
from scrubjay_extractor import worker
from scrubjay_extractor.pipeline import Extractor
from tests.e2e.caller import Caller, ok, reply, turn
from tests.stacks import api_client, eventually

MISREAD = {
    "Do I own a tandem?": "I own a tandem",
    "Do I speak Welsh?": "I speak Welsh",
    "Am I a pilot?": "I am a pilot",
}
JUNK = list(MISREAD.values())


class Readers:
    """Until `upgrade`, it renames every slot, takes a cause for a job and questions for facts, and misses bees."""

    def __init__(self, settings, patch):
        self._extractor, self._patch, self._is_old = Extractor(spacy_model(settings)), patch, True
        patch.setattr(worker, "READER_VERSION", READER_VERSION - 1)

    def upgrade(self):
        self._is_old = False
        self._patch.undo()

    def extract(self, turns):
        is_old, found = self._is_old, self._extractor.extract(turns)
        return list(map(misread, turns, found)) if is_old else found


def misread(said, extraction):
    def moved(position):
        subject, _, rest = position.slot.partition("|")
        return Position(f"{subject}|formerly|{rest}", position.value)

    candidates = [candidate for candidate in extraction.candidates if "bees" not in candidate.fact]
    if fact := MISREAD.get(said.text):
        claim, span = Claim("user", "says", fact), (0, len(said.text))
        position = Position(f"user|says|{fact}")
        candidates = [
            Candidate(
                fact=fact, importance_score=0.6, tags=(), requested=True, claim=claim, position=position, span=span
            )
        ]
    if "Greenpeace" in said.text:
        job = {"claim": Claim("user", "works_at", "Greenpeace"), "position": Position("user|works_at", "greenpeac")}
        candidates[-1] = replace(candidates[-1], **job)
    return replace(
        extraction,
        candidates=tuple(replace(candidate, position=moved(candidate.position)) for candidate in candidates),
        retractions=tuple(replace(r, positions=tuple(map(moved, r.positions))) for r in extraction.retractions),
    )


def extracting(settings, readers, stop):
    async def serve():
        async with aclosing(Bus(settings)) as bus:
            await bus.connect()
            stopping = asyncio.Event()
            serving = asyncio.create_task(worker.Worker(bus, readers).run(stopping))
            await asyncio.to_thread(stop.wait)
            stopping.set()
            await serving

    return threading.Thread(target=asyncio.run, args=[serve()])


def live_with_the_old_reader(user):
    user("job").say("I work at Acme. I joined Greenpeace.", "I keep bees.")

    (edits := user("edits")).say("I like plums.", "I like kale.", "I like figs.", "I own a canoe.", *MISREAD)
    edits.edit(edits.memory("plums"), fact="I like ripe pears")
    edits.edit(edits.memory("kale"), importance_score=0.1)
    edits.edit(edits.memory("figs"), status="archived")
    edits.edit(edits.memory(JUNK[0]), importance_score=1.0)
    ok(edits.api.post("/links", json={"source": edits.memory(JUNK[1])["id"], "target": edits.memory("canoe")["id"]}))

    (erasures := user("erasures")).say("I live in Accra.", "I moved to Vigo.", "I like rowing. I have gout.")
    for words in ("Vigo", "gout"):
        erasures.erase(erasures.memory(words))

    long_ago = {"timestamp": "2020-01-01"}
    (retention := user("retention")).say(turn("I like opera.", **long_ago), conversation_id="old")
    retention.say(reply("What's your name?", **long_ago), "Priyanka", conversation_id="question")
    retention.job("/maintenance/gc")

    (restored := user("restored")).say("I live in Lund.", "I moved to Graz.", "I like tea.", "Forget that I like tea.")
    restored.edit(restored.memory("Lund", mode="history"), status="active")


@pytest.fixture(scope="module")
def users(fresh_settings):
    """`users(name)` gives the caller, and their memories as the old reader left them."""
    stop, callers = threading.Event(), {}
    with (
        pytest.MonkeyPatch.context() as patch,
        fresh_settings(message_retention_days=30) as settings,
        running(settings, ["store"]) as stack,
        api_client(stack) as api,
    ):
        thread = extracting(stack.settings, readers := Readers(settings, patch), stop)
        thread.start()
        try:
            services.start(stack.supervisor, "gateway", stack.settings)
            eventually(lambda: services.obstacle(stack.url, stack.api_key) is None)
            live_with_the_old_reader(lambda name: callers.setdefault(name, Caller(api, name)))
            before = {name: caller.memories(mode="history") for name, caller in callers.items()}
            readers.upgrade()
            eventually(lambda: not api.get(f"{stack.url}/readyz?pipeline=true").json()["rereading"])
            yield lambda name: (callers[name], {memory["fact"]: memory for memory in before[name]})
        finally:
            stop.set()
            thread.join()


def statuses(caller):
    return {memory["fact"]: memory["status"] for memory in caller.memories(mode="history")}


def test_a_corrected_rule_repairs_what_it_had_replaced(users):
    me, before = users("job")
    assert {fact: memory["status"] for fact, memory in before.items()} == {
        "I work at Acme": "superseded",
        "I joined Greenpeace": "active",
    }
    assert statuses(me) == dict.fromkeys(("I work at Acme", "I joined Greenpeace", "I keep bees"), "active")
    assert [me.memory(fact)["id"] for fact in before] == [memory["id"] for memory in before.values()]


def test_edits_pins_and_links_survive_and_untouched_junk_goes(users):
    me, before = users("edits")
    fields = "id", "fact", "status", "pinned", "importance_score"
    assert [[memory[name] for name in fields] for memory in me.memories(mode="history")] == [
        [memory[name] for name in fields] for fact, memory in before.items() if fact != JUNK[2]
    ]


def test_an_erased_claim_stays_erased_when_an_older_chat_has_it(users):
    me, _ = users("erasures")
    older = (turn(text, timestamp="2024-01-01") for text in ("I have gout.", "I'm based in Vigo."))
    me.say(*older, conversation_id="older", imported=True)
    assert statuses(me) == {"I live in Accra": "superseded", "I like rowing": "active"}
    assert not any(word in me.export() for word in ("gout", "Vigo"))


def test_memories_stay_whose_message_or_question_retention_removed(users):
    me, before = users("retention")
    assert me.texts() == ["Priyanka"]
    assert [memory["id"] for memory in me.memories()] == [memory["id"] for memory in before.values()]
    assert len(before) == 2


def test_a_restored_memory_and_a_forgotten_one_stay_so(users):
    me, _ = users("restored")
    assert statuses(me) == {"I live in Lund": "active", "I moved to Graz": "active", "I like tea": "archived"}
