"""What each new statement did to its slot, read off the fold."""

from collections.abc import Iterable

from scrubjay.schemas.common import Outcome
from scrubjay_store import fading
from scrubjay_store.consolidation.fold import Spell, said_order
from scrubjay_store.consolidation.ledger import Ledger
from scrubjay_store.records import Memory, Result, Statement


class Outcomes:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._holder: dict[str, tuple[Spell, Memory]] = {}
        self._ended: dict[str, list[Memory]] = {}
        for spells in ledger.spells.values():
            for spell, memory in spells.items():
                self._holder |= {statement.key: (spell, memory) for statement in spell.statements}
                for ending in filter(None, (spell.ended_by, *spell.forgotten_by)):
                    self._ended.setdefault(ending.key, []).append(memory)

    def memory_of(self, statement: Statement) -> Memory | None:
        return self._holder[statement.key][1] if statement.key in self._holder else None

    def of_saying(self, statement: Statement, endings: Iterable[Statement]) -> list[Result]:
        """Nothing, if it was erased."""
        if statement.key not in self._holder:
            return []
        spell, memory = self._holder[statement.key]
        return [Result(self._outcome(statement, spell, memory, [statement, *endings]), memory.key)]

    def of_retraction(self, retraction: Statement) -> list[Result]:
        ended = self._ended.get(retraction.key, []) if self._ledger.is_new(retraction) else []
        return [Result("retracted", memory.key) for memory in ended]

    def _outcome(self, statement: Statement, spell: Spell, memory: Memory, acts: list[Statement]) -> Outcome:
        ledger, now = self._ledger, self._ledger.change.now
        if not ledger.is_new(statement):
            return "duplicate"
        before = ledger.stored.get(memory.key)
        revived = before and fading.status_at(before, now) == "archived" and fading.status_at(memory, now) == "active"
        if not revived and (before or statement.key != spell.first.key):
            return "duplicate"
        if spell.ended_by and not ledger.is_new(spell.ended_by):
            return "historical"
        if memory.conflicts_with and any(_came_before(rival, spell, ledger) for rival in spell.disputed_by):
            return "contradicts"
        return "supersedes" if any(act.key in self._ended for act in acts) else "new"


def _came_before(rival: Spell, spell: Spell, ledger: Ledger) -> bool:
    return not ledger.is_new(rival.first) or said_order(rival.first) < said_order(spell.first)
