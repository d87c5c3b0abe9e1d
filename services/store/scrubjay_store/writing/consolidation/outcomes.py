"""What each new statement did, read off the fold."""

from collections import defaultdict
from collections.abc import Sequence

from scrubjay.schemas.common import Outcome
from scrubjay_store.domain import fading
from scrubjay_store.domain.fold import ValidityPeriod, said_order
from scrubjay_store.domain.records import Memory, Result, Statement, overlap
from scrubjay_store.domain.verdicts import citation
from scrubjay_store.writing.consolidation.open_slots import OpenSlots


class Outcomes:
    def __init__(self, slots: OpenSlots) -> None:
        self._slots = slots
        self._holder: dict[str, tuple[ValidityPeriod, Memory]] = {}
        self._ended: dict[str, list[Memory]] = defaultdict(list)
        """By the key of the statement that ended them."""
        for period, memory in slots.periods.items():
            self._holder |= {statement.key: (period, memory) for statement in period.statements}
            for ending in filter(None, (period.ended_by, *period.forgotten_by)):
                self._ended[citation(ending).statement].append(memory)

    def of(self, statements: Sequence[Statement]) -> list[Result]:
        """For one message: each memory that it says, and then those that it only ends."""
        said = [statement for statement in statements if statement.key in self._holder and statement.role != "part"]
        enders = [s for s in statements if s.key in self._ended and self._slots.is_new(s.key)]
        results, told = [], set()
        for statement in said:
            # The sentence that holds a new fact, or a part of a posted one, ends things on its behalf.
            acts = {s.key for s in enders if s is statement or (_speaks_for_it(s) and overlap(s.span, statement.span))}
            period, memory = self._holder[statement.key]
            results.append(Result(self._outcome(statement, period, memory, ends_another=bool(acts)), memory.key))
            told |= acts
        ended = {memory.key: None for s in enders if s.key not in told for memory in self._ended[s.key]}
        return results + [Result("retracted", key) for key in ended]

    def _outcome(self, statement: Statement, period: ValidityPeriod, memory: Memory, *, ends_another: bool) -> Outcome:
        slots, now = self._slots, self._slots.change.now
        if not slots.is_new(statement.key):
            return "duplicate"
        before = slots.stored.get(memory.key)
        revived = before and fading.status_at(before, now) == "archived" and fading.status_at(memory, now) == "active"
        if not revived and (before or statement.key != next(s.key for s in period.statements if s.role != "part")):
            return "duplicate"
        if memory.ended_by and not self._is_of_this_change(memory.ended_by.statement):
            return "historical"
        if memory.conflicts_with and any(self._came_before(rival, period) for rival in period.disputed_by):
            return "contradicts"
        return "supersedes" if ends_another else "new"

    def _is_of_this_change(self, key: str) -> bool:
        return key in self._slots.changed and self._slots.is_new(key)

    def _came_before(self, rival: ValidityPeriod, period: ValidityPeriod) -> bool:
        return not self._slots.is_new(rival.first.key) or said_order(rival.first) < said_order(period.first)


def _speaks_for_it(statement: Statement) -> bool:
    return bool(statement.remark) or statement.role == "part"
