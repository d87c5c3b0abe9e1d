"""Which messages wait for the language model, and what it has cost. All store workers share both."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time

import msgspec

from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Message

_LEDGER = {"_id": "reader"}
_READ_BY_RULES: Query = {"role": "user", "status": "done", "extracted": True, "origin.verbatim": False}
_BY_MODEL_AND_TIME = ["inferred_with", "said_at"]


class Ledger(msgspec.Struct, frozen=True):
    first_on: datetime
    day: str = ""
    calls_that_day: int = 0
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    accepted: int = 0
    dropped: int = 0
    """These two count proposals."""
    unanswered: int = 0
    """Messages that the model was given up on."""
    problem: str | None = None

    @property
    def calls_today(self) -> int:
        return self.calls_that_day if self.day == _today() else 0

    def since(self, chosen: date | None) -> datetime:
        return datetime.combine(chosen, time(), UTC) if chosen else self.first_on


def _today() -> str:
    return clock.now().date().isoformat()


async def switch_on(db: Database) -> None:
    """The index is made here, so that nobody keeps it up who has no model."""
    await db.meta.update_one(_LEDGER, {"$min": {"first_on": clock.now()}}, upsert=True)
    await db[Message].create_index(_BY_MODEL_AND_TIME, partialFilterExpression=_READ_BY_RULES)


async def ledger(db: Database) -> Ledger | None:
    found = await db.meta.find_one(_LEDGER)
    return msgspec.convert(found, Ledger) if found else None


async def spend_call(db: Database, daily_limit: int) -> bool:
    """False once the day's calls are used up."""
    await db.meta.update_one(_LEDGER | {"day": {"$ne": _today()}}, {"$set": {"day": _today(), "calls_that_day": 0}})
    left = _LEDGER | {"calls_that_day": {"$lt": daily_limit}}
    return bool((await db.meta.update_one(left, {"$inc": {"calls_that_day": 1, "calls": 1}})).matched_count)


async def count(db: Database, **amounts: int) -> None:
    await db.meta.update_one(_LEDGER, {"$inc": amounts})


async def note_problem(db: Database, problem: str | None) -> None:
    await db.meta.update_one(_LEDGER, {"$set": {"problem": problem}})


def waiting(model: str, since: datetime) -> Query:
    return _READ_BY_RULES | {"inferred_with": {"$ne": model}, "said_at": {"$gte": since}}


def never_read(since: datetime) -> Query:
    return _READ_BY_RULES | {"inferred_with": None, "said_at": {"$gte": since}}


async def oldest(db: Database, query: Query, *, but_for_epochs: Collection[str]) -> tuple[str, str] | None:
    """The space and epoch of the first message that the query finds."""
    others = query | {"epoch": {"$nin": list(but_for_epochs)}}
    found = await db[Message].find_one(others, ["space", "epoch"], sort=_BY_MODEL_AND_TIME)
    return (found["space"], found["epoch"]) if found else None
