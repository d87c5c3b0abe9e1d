"""What time does to a memory. All of it is computed when read."""

from datetime import datetime

import numpy as np
from numpy.typing import ArrayLike, NDArray

from scrubjay.schemas.common import MemoryStatus
from scrubjay_store.records import Memory

HALF_LIFE_DAYS = 90.0


def half_life(memory: Memory) -> float:
    """In days. Each repeat or boost adds as much again."""
    tags = memory.content.tags
    lasting = memory.pinned or "profile" in tags or ("command" in tags and "todo" not in tags)
    return np.inf if lasting else HALF_LIFE_DAYS * (1 + memory.reinforcements)


def curve(idle_days: ArrayLike, half_lives: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(np.exp2(-np.maximum(idle_days, 0) / half_lives))


def strength(memory: Memory, now: datetime) -> float:
    return float(curve(now.toordinal() - memory.reinforced_at.toordinal(), half_life(memory)))


def status_at(memory: Memory, now: datetime) -> MemoryStatus:
    """An expired memory is archived at once, whether or not `gc` has been by."""
    expires_at = memory.content.expires_at
    return "archived" if memory.status == "active" and expires_at and expires_at <= now else memory.status
