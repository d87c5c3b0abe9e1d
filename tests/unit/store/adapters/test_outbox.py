"""What a user posts without a pause is published together."""

import asyncio
from types import SimpleNamespace

import pytest

from scrubjay_store.adapters import outbox
from scrubjay_store.adapters.background import Background
from scrubjay_store.domain.space import Space

SPACE, LONG = Space.new("tenant", "ana"), 600


class Recording(outbox.Outbox):
    def __init__(self, background):
        super().__init__(None, None, background)
        self.published = asyncio.Queue()

    async def _publish(self, _space, parcel):
        self.published.put_nowait([message.key for message in parcel.messages])

    def post(self, *keys, awaited=False, lane="live", imported=False):
        origin = SimpleNamespace(imported=imported)
        for key in keys:
            self.send(SPACE, [SimpleNamespace(key=key, lane=lane, origin=origin)], awaited=awaited)


@pytest.mark.parametrize(
    ("pause", "longest", "count", "awaited"),
    [(0.01, LONG, 3, False), (LONG, 0.01, 3, False), (LONG, LONG, outbox.CHUNK_MESSAGES, False), (LONG, LONG, 3, True)],
    ids=["a pause", "the longest wait", "a full chunk", "a caller who waits"],
)
async def test_the_first_goes_at_once_and_the_rest_when_there_is_a_reason(monkeypatch, pause, longest, count, awaited):
    monkeypatch.setattr(outbox, "PAUSE_SECONDS", pause)
    monkeypatch.setattr(outbox, "GATHER_SECONDS", longest)
    box = Recording(background := Background())
    async with asyncio.timeout(30):
        box.post("first")
        assert await box.published.get() == ["first"]
        box.post(*range(count), awaited=awaited)
        assert await box.published.get() == list(range(count))
    await background.aclose()


@pytest.mark.parametrize(("more", "imported"), [(outbox.GATHERED["bulk"] - 1, False), (1, True)])
async def test_in_the_bulk_lane_the_first_waits_too_unless_an_import_follows(monkeypatch, more, imported):
    monkeypatch.setattr(outbox, "PAUSE_SECONDS", LONG)
    monkeypatch.setattr(outbox, "GATHER_SECONDS", LONG)
    box = Recording(background := Background())
    async with asyncio.timeout(30):
        box.post("first", lane="bulk")
        await asyncio.sleep(0.01)
        box.post(*range(more), lane="bulk", imported=imported)
        assert await box.published.get() == ["first", *range(more)]
    await background.aclose()
