"""When a statement lapses."""

from datetime import UTC, date, datetime, time, timedelta

from scrubjay.candidates import Candidate
from scrubjay_store.domain.records import Message

TODO_LIFE = timedelta(days=30)
PASSING_LIFE = timedelta(days=14)
RUN_LIFE = timedelta(days=7)


def expiry(candidate: Candidate, message: Message, *, todo: bool) -> datetime | None:
    if message.given and message.given.expires_at:
        return message.given.expires_at
    if message.origin.audience.scope == "run":
        return message.received_at + RUN_LIFE
    return lapse(candidate, message.said_at, timedelta(seconds=message.utc_offset), todo=todo)


def lapse(candidate: Candidate, said_at: datetime, utc_offset: timedelta, *, todo: bool) -> datetime | None:
    """By its words alone."""
    if todo:
        return todo_lapse(candidate.event_date, said_at)
    if candidate.lasts not in ("passing", "planned"):
        return None
    last_day = candidate.until or (candidate.event_date if candidate.lasts == "planned" else None)
    if last_day is None:
        return said_at + PASSING_LIFE
    # It holds through the whole of that day, where it was said.
    return max(_midnight(min(last_day, date(9000, 1, 1))) - utc_offset, said_at - timedelta(days=1)) + timedelta(days=1)


def todo_lapse(due: date | None, said_at: datetime) -> datetime:
    return max(_midnight(due) if due else said_at, said_at) + TODO_LIFE


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
