"""What time does to a memory. All of it is computed when read."""

import math
from datetime import datetime
from typing import Any, TypeVar

from numpy.typing import NDArray

from scrubjay.schemas.common import MemoryStatus
from scrubjay_store.domain.records import Memory

HALF_LIFE_DAYS = 90.0

Days = TypeVar("Days", float, NDArray[Any])


def half_life(memory: Memory) -> float:
    """In days. Each repeat or boost adds as much again."""
    tags = memory.content.tags
    lasting = memory.pinned or "profile" in tags or ("command" in tags and "todo" not in tags)
    return math.inf if lasting else HALF_LIFE_DAYS * (1 + memory.reinforcements)


def curve(idle_days: Days, half_lives: Days) -> Days:
    """For one memory or a column of them. One that is dated ahead has not been idle."""
    left: Days = 0.5 ** (idle_days * (idle_days > 0) / half_lives)
    return left


def strength(memory: Memory, now: datetime) -> float:
    return curve(now.toordinal() - memory.reinforced_at.toordinal(), half_life(memory))


def status_at(memory: Memory, now: datetime) -> MemoryStatus:
    """An expired memory is archived at once, whether or not `gc` has been by."""
    expires_at = memory.content.expires_at
    return "archived" if memory.status == "active" and expires_at and expires_at <= now else memory.status


def is_withdrawn(memory: Memory) -> bool:
    """The user asked to forget it, or a caller archived it. `gc` archives too, but as of the expiry."""
    if memory.status != "archived":
        return False
    expires_at, edits = memory.content.expires_at, memory.edits
    places = [place for place, edit in enumerate(edits) if "status" in edit.changes]
    if memory.ended_by or not expires_at or not places:
        return True
    return edits[places[-1]].at != max([expires_at, memory.reinforced_at, *(edit.at for edit in edits[: places[-1]])])


def lapses_by_itself(memory: Memory) -> bool:
    """A mood, a plan or a task becomes history. What a caller or the end of a run expires is meant to go."""
    content = memory.content
    set_by_caller = any("expires_at" in edit.changes for edit in memory.edits) or memory.origin.audience.scope == "run"
    return (content.lasts in ("passing", "planned") or "todo" in content.tags) and not set_by_caller
