"""The slots that one change works on: put and drop statements and verdicts, and fold what they touch."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.change import Action, Change
from scrubjay_store.domain.fold import ValidityPeriod, fold, said_order
from scrubjay_store.domain.forgetting import mark_forgotten
from scrubjay_store.domain.memory_building import memories_of
from scrubjay_store.domain.records import Edit, ManualEdge, Memory, Statement, Verdict


class OpenSlots:
    def __init__(self, change: Change, *, only_adding: bool = False) -> None:
        """With `only_adding`, a memory's old repeats are loaded only if the change reaches back among them."""
        self.change = change
        self.statements: dict[str, Statement] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.memories: dict[str, Memory] = {}
        self.stored: dict[str, Memory] = {}
        """The memories as they were before this change."""
        self.periods: dict[ValidityPeriod, Memory] = {}
        """As of the last fold."""
        self.changed: dict[str, Statement | None] = {}
        self._only_adding = only_adding
        self._seen: set[str] = set()
        """The keys of the statements and verdicts that are stored and were loaded."""
        self._dropped: set[str] = set()
        self._verdicts_by: defaultdict[str, set[str]] = defaultdict(set)
        self._with_verdicts: set[str] = set()
        self._open: set[str] = {""}
        self._touched: set[str] = set()
        self._posted: set[str] = set()
        self._in_full: set[str] = set()
        self._is_folded = True

    async def load(self, keys: Iterable[str]) -> dict[str, Statement]:
        """Those of the statements that exist, with the verdicts that they gave."""
        keys = list(keys)
        self._take(
            (await self.change.db.get(Statement, self.change.space, set(keys) - self.statements.keys())).values()
        )
        found = {key: self.statements[key] for key in keys if key in self.statements}
        if unloaded := (found.keys() & self._seen) - self._with_verdicts:
            self._with_verdicts |= unloaded
            self._take(await self.change.db.find(Verdict, self.change.space, where.given_by(unloaded)))
        return found

    async def said_in(self, messages: Collection[str]) -> list[Statement]:
        self._take(await self.change.db.find(Statement, self.change.space, where.said_in(messages)))
        return list((await self.load(s.key for s in self.statements.values() if s.message in messages)).values())

    async def open(self, slots: Iterable[str]) -> None:
        """Loads these slots, and those that a paraphrase or a posted fact joins to them."""
        db, space = self.change.db, self.change.space
        self._touched.update(slots)
        while wanted := self._touched - self._open:
            self._open |= wanted
            found = await db.find(Statement, space, where.listed_in_slots(wanted))
            verdicts = await db.find(Verdict, space, where.bearing_on_slots(wanted))
            if posted := {statement.message for statement in found if statement.role} - self._posted:
                self._posted |= posted
                found += await db.find(Statement, space, where.said_in(posted))
            self._take([*found, *verdicts])
            self._touched.update(statement.slot for statement in found)
            self._touched.update(slot for verdict in verdicts for slot in verdict.slots)
            for memory in await db.find(Memory, space, where.in_slots(wanted)) if found else ():
                self.stored[memory.key] = self.memories[memory.key] = memory
            self._is_folded = False
        if partial := [memory.key for memory in self.stored.values() if self._needs_its_repeats(memory)]:
            self._in_full.update(partial)
            self._take(await db.find(Statement, space, where.counted_in(partial)))

    def _needs_its_repeats(self, memory: Memory) -> bool:
        if not memory.unlisted_sources or memory.key in self._in_full:
            return False
        if not self._only_adding or not self._seen.isdisjoint(self.changed):
            return True
        if any(statement.counted_in == memory.key for statement in self.statements.values()):
            return True
        last = said_order(self.statements[memory.sources[-1].statement])
        return any(said_order(statement) < last for statement in self.changed.values() if statement)

    def _take(self, records: Iterable[Statement | Verdict]) -> None:
        for record in records:
            self._seen.add(record.key)
            if record.key in self._dropped:
                continue
            if isinstance(record, Statement):
                self.statements.setdefault(record.key, record)
            else:
                self.verdicts.setdefault(record.key, record)
                self._verdicts_by[record.statement].add(record.key)

    def behind(self, memory: Memory) -> list[Statement]:
        """Its slot must be open."""
        counted = [s for s in self.statements.values() if s.counted_in == memory.key] if memory.unlisted_sources else []
        return sorted([*(self.statements[source.statement] for source in memory.sources), *counted], key=said_order)

    def verdicts_by(self, statement: Statement) -> list[Verdict]:
        """It must have been loaded by `load` or `said_in`."""
        return [self.verdicts[key] for key in self._verdicts_by[statement.key] if key in self.verdicts]

    def is_new(self, key: str) -> bool:
        return key not in self._seen

    def put(self, statement: Statement) -> None:
        """If it is stored, it must have been loaded."""
        if statement == (before := self.statements.get(statement.key)):
            return
        self._touch(statement.slot, before.slot if before else "")
        self.statements[statement.key] = self.changed[statement.key] = statement
        self.change.put(statement, "created" if self.is_new(statement.key) else "updated")

    def put_verdict(self, verdict: Verdict) -> None:
        if verdict == (before := self.verdicts.get(verdict.key)):
            return
        self._touch(*verdict.slots, *(before.slots if before else ()))
        self.verdicts[verdict.key] = verdict
        self._verdicts_by[verdict.statement].add(verdict.key)
        self.change.put(verdict)

    def drop(self, statement: Statement) -> None:
        """With the verdicts that it gave."""
        for verdict in self.verdicts_by(statement):
            self.drop_verdict(verdict)
        self._touch(statement.slot)
        self._dropped.add(self.statements.pop(statement.key).key)
        self.changed[statement.key] = None
        self.change.drop(statement)

    def drop_verdict(self, verdict: Verdict) -> None:
        self._touch(*verdict.slots)
        self._dropped.add(self.verdicts.pop(verdict.key).key)
        self.change.drop(verdict)

    def amend(self, memory: Memory, edit: Edit) -> None:
        """Its slot must be open. The next fold applies the edit."""
        self.memories[memory.key] = replace(memory, edits=(*memory.edits, edit))
        self._is_folded = False

    def _touch(self, *slots: str) -> None:
        self._touched.update(slots)
        self._is_folded = False

    async def fold(self) -> None:
        await self.open(())
        if self._is_folded:
            return
        statements = [statement for statement in self.statements.values() if statement.slot in self._open]
        periods = fold(statements, [verdict for verdict in self.verdicts.values() if verdict.slot in self._open])
        mark_forgotten(self.change.space, periods)
        known = [self._as_counted(memory) for memory in self.memories.values()]
        self.periods = memories_of(periods, known, self.stored, self.change.now)
        self.memories = {memory.key: memory for memory in self.periods.values()}
        self._is_folded = True

    def _as_counted(self, memory: Memory) -> Memory:
        """With only those unlisted statements that are not loaded, since the fold counts the others."""
        stored = self.stored.get(memory.key)
        unloaded = stored.unlisted_sources if stored and memory.key not in self._in_full else 0
        return replace(memory, unlisted_sources=unloaded)

    async def close(self) -> list[Memory]:
        """Folds, hands what differs to the change, and returns the memories that are gone."""
        await self.fold()
        holders: dict[str, str] = {}
        unlisted: dict[str, str] = {}
        for period, memory in self.periods.items():
            if memory != (before := self.stored.get(memory.key)):
                self.change.put(memory, _action(before, memory))
            listed = {source.statement for source in memory.sources}
            holders |= dict.fromkeys((statement.key for statement in period.statements), memory.key)
            unlisted |= {statement.key: memory.key for statement in period.statements if statement.key not in listed}
        for statement in list(self.statements.values()):
            if statement.slot in self._open and statement.counted_in != unlisted.get(statement.key):
                self.put(replace(statement, counted_in=unlisted.get(statement.key)))
        gone = [memory for key, memory in self.stored.items() if key not in self.memories]
        if gone:
            await self._drop_memories(gone, holders)
        return gone

    async def _drop_memories(self, gone: list[Memory], holders: dict[str, str]) -> None:
        """Where one was merged into another, the edges that callers gave it move over."""
        heirs = {m.key: next(filter(None, (holders.get(s.statement) for s in m.sources)), "") for m in gone}
        for memory in gone:
            self.change.drop(memory)
        for edge in await self.change.db.find(ManualEdge, self.change.space, where.edges_of(heirs)):
            source, target = heirs.get(edge.source, edge.source), heirs.get(edge.target, edge.target)
            evidence = edge.evidence and heirs.get(edge.evidence, edge.evidence)
            if source and target and source != target and evidence != "":
                self.change.put(replace(edge, source=source, target=target, evidence=evidence))
            else:
                self.change.drop(edge)


def _action(before: Memory | None, memory: Memory) -> Action:
    if before is None:
        return "created"
    if memory.status == before.status:
        return "updated"
    return "restored" if memory.status == "active" else memory.status
