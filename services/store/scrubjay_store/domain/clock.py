"""Times as MongoDB keeps them, so that a record equals itself once read back."""

from datetime import UTC, datetime


def stored(time: datetime) -> datetime:
    return time.astimezone(UTC).replace(microsecond=time.microsecond // 1000 * 1000)


def now() -> datetime:
    return stored(datetime.now(UTC))
