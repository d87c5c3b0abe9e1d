"""The slots that one change works on: load them, put and drop statements, and fold again."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable

from msgspec.structs import replace

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.change import Action, Change
from scrubjay_store.adapters.mongo.documents import Document
from scrubjay_store.domain.fold import ValidityPeriod, fold
from scrubjay_store.domain.memory_building import memories_of
from scrubjay_store.domain.records import Edit, ManualEdge, Memory, Statement


class OpenSlots:
    def __init__(self, change: Change) -> None:
        self.change = change
        self.statements: dict[str, Statement] = {}
        self.memories: dict[str, Memory] = {}
        self.stored: dict[str, Memory] = {}
        """The memories as they were before this change."""
        self.periods: dict[str, dict[ValidityPeriod, Memory]] = {}
        """For each slot that was folded."""
        self._slots: dict[str, dict[str, Statement]] = {}
        self._stored_statements: set[str] = set()
        self._unfolded: set[str] = set()

    async def open(self, slots: Iterable[str] = (), *others: Document) -> None:
        """Loads whole slots: these, and those of the statements that any of the other queries finds."""
        db, space = self.change.db, self.change.space
        wanted = set(slots)
        for query in others:
            wanted.update(found["slot"] for found in await db.parts(Statement, space, query, "slot"))
        wanted -= self._slots.keys()
        self._slots |= {slot: {} for slot in wanted}
        found = await db.find(Statement, space, {"slot": {"$in": list(wanted)}}) if wanted else []
        for statement in found:
            self._slots[statement.slot][statement.key] = self.statements[statement.key] = statement
            self._stored_statements.add(statement.key)
        if found:
            for memory in await db.find(Memory, space, {"slot": {"$in": list({s.slot for s in found})}}):
                self.stored[memory.key] = self.memories[memory.key] = memory

    def slot(self, slot: str) -> Collection[Statement]:
        return self._slots[slot].values()

    def said_in(self, messages: Container[str]) -> list[Statement]:
        return [statement for statement in self.statements.values() if statement.message in messages]

    def behind(self, memory: Memory) -> list[Statement]:
        return [self.statements[source.statement] for source in memory.sources]

    def is_new(self, statement: Statement) -> bool:
        return statement.key not in self._stored_statements

    def put(self, statement: Statement) -> None:
        """Its slot must be open."""
        if before := self.statements.get(statement.key):
            self._take_out(before)
        self._slots[statement.slot][statement.key] = self.statements[statement.key] = statement
        self._unfolded.add(statement.slot)
        if statement != before:
            self.change.put(statement, "created" if self.is_new(statement) else "updated")

    def drop(self, statement: Statement) -> None:
        self._take_out(statement)
        self.change.drop(statement)

    def _take_out(self, statement: Statement) -> None:
        slot = self.statements.pop(statement.key).slot
        del self._slots[slot][statement.key]
        self._unfolded.add(slot)

    def amend(self, memory: Memory, edit: Edit) -> None:
        """The next fold applies it."""
        self.memories[memory.key] = replace(memory, edits=(*memory.edits, edit))
        self._unfolded.add(memory.slot)

    def fold(self) -> None:
        # A memory follows its statements, which an edit may have moved to another slot.
        known: dict[str, list[Memory]] = defaultdict(list)
        for memory in [memory for memory in self.memories.values() if memory.slot in self._unfolded]:
            left = (
                self.statements[source.statement] for source in memory.sources if source.statement in self.statements
            )
            known[next((statement.slot for statement in left), memory.slot)].append(self.memories.pop(memory.key))
        for slot in self._unfolded:
            periods = fold(self.slot(slot))
            self.periods[slot] = memories_of(periods, known[slot], self.stored, self.change.now)
            self.memories |= {memory.key: memory for memory in self.periods[slot].values()}
        self._unfolded.clear()

    async def close(self) -> list[Memory]:
        """Folds, hands the memories that differ to the change, and returns those that are gone."""
        self.fold()
        for memory in self.memories.values():
            before = self.stored.get(memory.key)
            if memory != before:
                self.change.put(memory, _action(before, memory))
        gone = {key: memory for key, memory in self.stored.items() if key not in self.memories}
        if gone:
            for record in (
                *gone.values(),
                *await self.change.db.find(ManualEdge, self.change.space, where.edges_of(gone)),
            ):
                self.change.drop(record)
        return list(gone.values())


def _action(before: Memory | None, memory: Memory) -> Action:
    if before is None:
        return "created"
    if memory.status == before.status:
        return "updated"
    return "restored" if memory.status == "active" else memory.status
