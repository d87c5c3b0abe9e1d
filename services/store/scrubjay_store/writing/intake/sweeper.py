"""Sends again the pending messages that the bus has lost, and leaves a healthy backlog alone."""

from collections.abc import Iterable
from datetime import datetime, timedelta

import structlog

from scrubjay.bus.connection import Bus
from scrubjay.bus.payloads import LANES, STAGES
from scrubjay.schemas.common import Lane
from scrubjay_store.adapters.mongo import lanes, leases
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import new_key

log = structlog.get_logger()

INTERVAL_SECONDS = 2
QUIET, OVERTAKEN = timedelta(seconds=6), timedelta(seconds=15)
PAGE = 2_000


class Sweeper:
    """A message is lost if its lane has gone quiet, or if messages that were sent long after it are done.

    Users are served side by side, so a slow message is overtaken too. Its worker holds a lease on it meanwhile.
    """

    def __init__(self, db: Database, bus: Bus, outbox: Outbox) -> None:
        self._db, self._bus, self._outbox = db, bus, outbox
        self._reached: dict[Lane, datetime] = {}
        self._worker = f"worker/{new_key()}"

    def note_done(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if message.queued_at:
                self._reached[message.lane] = max(message.queued_at, self._reached.get(message.lane, message.queued_at))

    async def sweep(self) -> None:
        held = self._bus.held
        if messages := held.messages():
            slowest = leases.Slowest(held.longest_seconds(), held.waiting_for)
            await leases.hold(self._db, self._worker, messages, slowest, QUIET)
        for lane in LANES:
            if reached := self._reached.pop(lane, None):
                await lanes.note_progress(self._db, lane, reached)
            if (cutoff := await self._lost_before(lane)) is not None:
                while await self._resend(lane, cutoff):
                    pass

    async def _lost_before(self, lane: Lane) -> datetime | None:
        progress = await lanes.progress(self._db, lane)
        waiting = sum([(await self._bus.depth(stage, route))[0] for stage in STAGES for route in (lane, "suspect")])
        quiet_since = clock.now() - QUIET
        if not waiting and (progress is None or progress.at <= quiet_since):
            return quiet_since
        return min(progress.reached, clock.now()) - OVERTAKEN if progress else None

    async def _resend(self, lane: Lane, cutoff: datetime) -> bool:
        by_space = await lanes.unclaimed(self._db, lane, cutoff, PAGE)
        for (space_id, epoch), messages in by_space.items():
            space = await self._db.space(space_id)
            # Messages of an erased user, or of an import under way, are postponed and not sent.
            awaited = space is not None and space.epoch == epoch
            if space and awaited:
                await self._outbox.publish(space, sorted(messages, key=lambda m: (m.received_at, m.number)))
                log.warning("sent lost messages again", lane=lane, messages=len(messages))
            await lanes.mark_queued(
                self._db, lane, cutoff, space_id, epoch, [message.key for message in messages], awaited=awaited
            )
        return bool(by_space)
