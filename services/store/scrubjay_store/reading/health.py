"""Whether the servers and the workers are there, and keeping up."""

import math
from dataclasses import dataclass

from scrubjay import disk
from scrubjay.bus.connection import Bus
from scrubjay.bus.payloads import Stage
from scrubjay.faults import Unavailable
from scrubjay.schemas.admin import ReaderProgress, Readiness
from scrubjay.settings import Settings
from scrubjay_store.adapters.mongo import inference, lanes, leases, where
from scrubjay_store.adapters.mongo.database import DOWN, Database, is_outage, refusal
from scrubjay_store.domain import clock
from scrubjay_store.judging.opinions import version_of

STALLED_SECONDS = 120
_WORKERS: dict[str, Stage] = {"extractor": "messages", "store": "candidates"}


@dataclass
class Health:
    db: Database
    bus: Bus
    settings: Settings

    async def readiness(self, *, pipeline: bool) -> Readiness:
        checks = await self._broker() if pipeline else {}
        rereading, reader = 0, None
        try:
            await self.db.ping()
            checks = {"mongodb": "ok"} | checks
            if pipeline:
                checks["backlog"] = await self._progress()
                rereading = await lanes.count(self.db, where.NOT_FAILED | where.read_before(version_of()))
                reader = await self._reader()
                checks["disk"] = disk.shortage("MongoDB", await self.db.free_bytes()) or "ok"
        except Exception as error:
            if not (fault := refusal(error)) and not is_outage(error):
                raise
            # A full disk stops MongoDB, which then can't say so. The local stack's is also the gateway's.
            stopped = disk.shortage_at(self.settings.home / "mongodb", "MongoDB")
            checks["mongodb"] = str(fault or (f"{DOWN} {stopped}" if stopped else DOWN))
        return Readiness(ready=set(checks.values()) == {"ok"}, checks=checks, rereading=rereading, reader=reader)

    async def reader_ledger(self) -> inference.Ledger | None:
        return await inference.ledger(self.db) if self.settings.reader_url else None

    async def _reader(self) -> ReaderProgress | None:
        if not (ledger := await self.reader_ledger()):
            return None
        waiting = inference.waiting(self.settings.reader_model or "", ledger.since(self.settings.reader_since))
        return ReaderProgress(
            waiting=await lanes.count(self.db, waiting),
            calls_today=ledger.calls_today,
            daily_calls=self.settings.reader_daily_calls,
            problem=ledger.problem,
        )

    async def _broker(self) -> dict[str, str]:
        try:
            consumers = {worker: (await self.bus.depth(stage, "live"))[1] for worker, stage in _WORKERS.items()}
        except Unavailable as error:
            return {"broker": str(error)}
        return {"broker": "ok"} | {
            worker: "ok" if count else f"No {worker} worker is connected." for worker, count in consumers.items()
        }

    async def _progress(self) -> str:
        """Workers that are connected may still get nothing done."""
        slowest = await leases.slowest_batch(self.db)
        cause = f" {slowest.waiting_for.removesuffix('.')}." if slowest.waiting_for else ""
        # The live lane is kept short, so any old message there is a fault. The bulk lane only has to move.
        if await lanes.oldest_seconds(self.db, "live") > STALLED_SECONDS:
            return f"A message in the live lane has waited for over {STALLED_SECONDS} s.{cause}"
        progress = await lanes.progress(self.db, "bulk")
        idle = (clock.now() - progress.at).total_seconds() if progress else math.inf
        if min(idle, await lanes.oldest_seconds(self.db, "bulk")) > STALLED_SECONDS:
            return f"The bulk lane has pending messages, and none was done for {STALLED_SECONDS} s.{cause}"
        if slowest.seconds > STALLED_SECONDS:
            return f"A store worker has been on one batch for over {STALLED_SECONDS} s.{cause}"
        return "ok"
