"""Whether the servers and the workers are there, and keeping up."""

import math
from dataclasses import dataclass

from scrubjay.bus.connection import Bus
from scrubjay.bus.payloads import LANES, Stage
from scrubjay.faults import Unavailable
from scrubjay.schemas.admin import Readiness
from scrubjay_store.adapters.mongo import lanes
from scrubjay_store.adapters.mongo.database import DOWN, Database, is_outage
from scrubjay_store.domain import clock

STALLED_SECONDS = 120
_WORKERS: dict[str, Stage] = {"extractor": "messages", "store": "candidates"}


@dataclass
class Health:
    db: Database
    bus: Bus

    async def readiness(self, *, pipeline: bool) -> Readiness:
        checks = await self._broker() if pipeline else {}
        try:
            await self.db.ping()
            checks = {"mongodb": "ok"} | checks | ({"backlog": await self._progress()} if pipeline else {})
        except Exception as error:
            if not is_outage(error):
                raise
            checks["mongodb"] = DOWN
        return Readiness(ready=set(checks.values()) == {"ok"}, checks=checks)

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
        for lane in LANES:
            progress = await lanes.progress(self.db, lane)
            idle = (clock.now() - progress.at).total_seconds() if progress else math.inf
            if min(idle, await lanes.oldest_seconds(self.db, lane)) > STALLED_SECONDS:
                return f"The {lane} lane has pending messages, and none was done for {STALLED_SECONDS} s."
        return "ok"
