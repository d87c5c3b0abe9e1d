"""Who waits for whom. Each test holds some work up for good, and sees what still gets done."""

import asyncio
from contextlib import aclosing
from datetime import UTC, datetime

import pytest

from scrubjay.bus.connection import Bus
from scrubjay.bus.consumer import Consumer
from scrubjay.bus.payloads import DENSE_CHARACTERS, Chunk, Item
from scrubjay.bus.turns import USERS_AT_ONCE
from scrubjay.candidates import Turn


class Worker:
    """It does not finish a message whose name begins with "slow" until `release` is set."""

    def __init__(self, bus):
        self.bus, self.batches, self.release, self._done = bus, [], asyncio.Event(), asyncio.Queue()

    async def send(self, name, user, *, tenant="t", awaited=False, text="Hi"):
        items = [Item(name, 0, Turn(text=text, said_at=datetime.now(UTC)))]
        chunk = Chunk(space=user, epoch=user, tenant=tenant, lane="live", awaited=awaited, items=items)
        await self.bus.publish("messages", chunk)

    async def handle(self, batch):
        self.batches.append(names := [item.message for chunk in batch for item in chunk.items])
        if any(name.startswith("slow") for name in names):
            await self.release.wait()
        for name in names:
            self._done.put_nowait(name)

    async def done(self):
        return await asyncio.wait_for(self._done.get(), 60)


@pytest.fixture
async def worker(fresh_settings):
    with fresh_settings() as settings:
        async with aclosing(Bus(settings)) as bus:
            await bus.connect()
            worker, stop = Worker(bus), asyncio.Event()
            running = asyncio.create_task(Consumer(bus, "messages", worker.handle, None).run(stop))
            yield worker
            stop.set()
            worker.release.set()
            await running


async def test_a_slow_user_holds_up_only_their_own_work_which_stays_in_order_and_is_batched(worker):
    await worker.send("slow", "ana")
    await worker.send("first", "ben")
    assert await worker.done() == "first"
    for name in ("a", "b", "c"):
        await worker.send(name, "ana")
    await worker.send("second", "ben")
    assert await worker.done() == "second"
    worker.release.set()
    assert [await worker.done() for _ in range(4)] == ["slow", "a", "b", "c"]
    assert worker.batches[-1] == ["a", "b", "c"]


@pytest.mark.parametrize("quiet", [{"tenant": "other"}, {"tenant": "greedy", "awaited": True}])
async def test_many_users_hold_up_no_other_tenant_and_no_caller_who_waits(worker, quiet):
    for number in range(100):
        await worker.send(f"slow {number}", f"user {number}", tenant="greedy")
    await worker.send("quick", "ana", **quiet)
    assert await worker.done() == "quick"
    assert len(worker.batches) == USERS_AT_ONCE["live"] + 1


async def test_a_caller_who_waits_for_ever_delays_the_others_only_for_a_moment(worker):
    await worker.send("slow", "ana", awaited=True)
    await worker.send("quick", "ben")
    assert await worker.done() == "quick"


async def test_dense_messages_take_turns_beside_the_live_lane(worker):
    for number in range(20):
        await worker.send(f"slow {number}", f"user {number}", text="x" * (DENSE_CHARACTERS + 1))
    await worker.send("quick", "user 0")
    assert await worker.done() == "quick"
    assert sorted(worker.batches) == [["quick"], ["slow 0"]]


async def test_a_text_that_is_sent_again_while_it_is_read_is_read_once(worker):
    for name, user in [("slow", "ana"), ("slow", "ana"), ("quick", "ben")]:
        await worker.send(name, user)
    assert await worker.done() == "quick"
    await worker.send("last", "ana")
    worker.release.set()
    assert [await worker.done() for _ in range(2)] == ["slow", "last"]
