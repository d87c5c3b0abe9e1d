"""When the examples are said."""

from datetime import UTC, datetime

A_WEDNESDAY = datetime(2026, 3, 11, 12, tzinfo=UTC)
