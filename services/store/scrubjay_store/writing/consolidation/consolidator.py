"""Commits that bring new words. The judge runs before the transaction, which holds up the user's other writers."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeVar

from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.records import Statement
from scrubjay_store.domain.space import Space
from scrubjay_store.judging.judge import Judge, Opinion, Pair
from scrubjay_store.judging.neighbour_cache import NeighbourCache, changes_since
from scrubjay_store.judging.neighbours import Changes, Findings, Neighbours, light
from scrubjay_store.judging.opinions import Opinions, verdicts_of
from scrubjay_store.judging.pairing import text_of
from scrubjay_store.writing.consolidation.open_slots import OpenSlots

T = TypeVar("T")


class _Unjudged(Exception):
    """Ends a transaction that met pairs which the judge has not read."""

    def __init__(self, findings: list[Findings]) -> None:
        self.findings = findings


@dataclass(frozen=True)
class _Forecast:
    """What was found for the statements that a commit was expected to put."""

    revision: int
    statements: dict[str, Statement]
    findings: list[Findings]

    def holds_for(self, slots: OpenSlots, read: Collection[str]) -> bool:
        changed = {key: statement and light(statement) for key, statement in slots.changed.items()}
        is_next = slots.change.space.revision == self.revision + 1
        return is_next and changed == self.statements and changed.keys() == set(read)


@dataclass(frozen=True)
class Consolidation:
    """One attempt at a commit."""

    slots: OpenSlots
    neighbours: Neighbours
    missed: Changes
    """What others have committed since `neighbours` caught up."""
    opinions: Opinions
    forecast: _Forecast

    def as_committed(self) -> AbstractContextManager[None]:
        """Within it, `neighbours` holds just what the transaction sees."""
        return self.neighbours.trying(self.missed)

    async def judge(self, read: Collection[str]) -> None:
        """Brings the verdicts in line with the changed statements. Those just `read` lose all their old ones."""
        slots = self.slots
        found = self.forecast.findings
        if not self.forecast.holds_for(slots, read):
            with self.as_committed():
                found = self.neighbours.findings(slots.changed, read)
        if any(pair not in self.opinions for findings in found for pair in findings.pairs):
            raise _Unjudged(found)
        await slots.load(findings.later.key for findings in found)
        for findings in found:
            later = findings.later
            wanted = {verdict.key: verdict for verdict in verdicts_of(slots.change.space, findings, self.opinions)}
            for verdict in slots.verdicts_by(later):
                # What can't be worked out again, because the words are gone, stands.
                is_open = later.key in read or (verdict.by == "judge" and text_of(later))
                if is_open and verdict.key not in wanted:
                    slots.drop_verdict(verdict)
            for verdict in wanted.values():
                slots.put_verdict(verdict)


class Consolidator:
    def __init__(self, db: Database, load_judge: Callable[[], Judge], cache_bytes: int) -> None:
        self._db, self._load_judge = db, load_judge
        self._cache = NeighbourCache(db, cache_bytes)
        self._judge: Judge | None = None
        self._loading = asyncio.Lock()

    async def judge(self) -> Judge:
        """Loaded on first use, since a gateway needs it only for edits, dry runs and distilling."""
        async with self._loading:
            self._judge = self._judge or await asyncio.to_thread(self._load_judge)
        return self._judge

    async def neighbours(self, space: Space) -> Neighbours:
        return await self._cache.at(space, await self.judge())

    async def commit(
        self,
        space: Space,
        decide: Callable[[Consolidation], Awaitable[T]],
        *,
        expected: Sequence[Statement] = (),
        only_adding: bool = False,
        dry_run: bool = False,
    ) -> T:
        """Naming the statements that `decide` is `expected` to put saves an attempt that only finds their pairs."""
        neighbours, opinions = await self.neighbours(space), dict[Pair, Opinion]()

        async def attempt(change: Change) -> tuple[T, Consolidation]:
            missed = await changes_since(change.db, neighbours, change.space.revision - (not dry_run))
            consolidation = Consolidation(
                OpenSlots(change, only_adding=only_adding), neighbours, missed, opinions, forecast
            )
            return await decide(consolidation), consolidation

        changes = {statement.key: light(statement) for statement in expected}
        found = neighbours.findings(changes, changes) if changes else []
        forecast = _Forecast(neighbours.space.revision, changes, found)
        while True:
            pairs = list({pair: None for findings in found for pair in findings.pairs if pair not in opinions})
            opinions.update(zip(pairs, await (await self.judge()).opinions(pairs) if pairs else [], strict=True))
            try:
                result, done = await commit(self._db, space, attempt, dry_run=dry_run)
            except _Unjudged as unjudged:
                found = unjudged.findings
                continue
            if not dry_run:
                self._cache.advance(neighbours, done.slots.change.space, {**done.missed, **done.slots.changed})
            return result
