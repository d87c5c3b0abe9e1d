"""What each new statement did to its slot, read off the fold."""

from collections.abc import Iterable

from scrubjay.schemas.common import Outcome
from scrubjay_store.domain import fading
from scrubjay_store.domain.fold import ValidityPeriod, said_order
from scrubjay_store.domain.records import Memory, Result, Statement
from scrubjay_store.writing.consolidation.open_slots import OpenSlots


class Outcomes:
    def __init__(self, ledger: OpenSlots) -> None:
        self._ledger = ledger
        self._holder: dict[str, tuple[ValidityPeriod, Memory]] = {}
        self._ended: dict[str, list[Memory]] = {}
        for periods in ledger.periods.values():
            for period, memory in periods.items():
                self._holder |= {statement.key: (period, memory) for statement in period.statements}
                for ending in filter(None, (period.ended_by, *period.forgotten_by)):
                    self._ended.setdefault(ending.key, []).append(memory)

    def memory_of(self, statement: Statement) -> Memory | None:
        return self._holder[statement.key][1] if statement.key in self._holder else None

    def of_saying(self, statement: Statement, endings: Iterable[Statement]) -> list[Result]:
        """Nothing, if it was erased."""
        if statement.key not in self._holder:
            return []
        period, memory = self._holder[statement.key]
        return [Result(self._outcome(statement, period, memory, [statement, *endings]), memory.key)]

    def of_retraction(self, retraction: Statement) -> list[Result]:
        ended = self._ended.get(retraction.key, []) if self._ledger.is_new(retraction) else []
        return [Result("retracted", memory.key) for memory in ended]

    def _outcome(self, statement: Statement, period: ValidityPeriod, memory: Memory, acts: list[Statement]) -> Outcome:
        ledger, now = self._ledger, self._ledger.change.now
        if not ledger.is_new(statement):
            return "duplicate"
        before = ledger.stored.get(memory.key)
        revived = before and fading.status_at(before, now) == "archived" and fading.status_at(memory, now) == "active"
        if not revived and (before or statement.key != period.first.key):
            return "duplicate"
        if period.ended_by and not ledger.is_new(period.ended_by):
            return "historical"
        if memory.conflicts_with and any(_came_before(rival, period, ledger) for rival in period.disputed_by):
            return "contradicts"
        return "supersedes" if any(act.key in self._ended for act in acts) else "new"


def _came_before(rival: ValidityPeriod, period: ValidityPeriod, ledger: OpenSlots) -> bool:
    return not ledger.is_new(rival.first) or said_order(rival.first) < said_order(period.first)
