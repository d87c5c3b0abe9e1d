"""One user's statements, held in memory so that a new one finds those that it bears on."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from msgspec.structs import replace

from scrubjay_store.domain.fold import said_order
from scrubjay_store.domain.markers import fingerprints
from scrubjay_store.domain.records import ClaimId, Statement, VerdictKind
from scrubjay_store.domain.slots import names_given, subject_name
from scrubjay_store.domain.space import Space
from scrubjay_store.judging.judge import Judge, Pair
from scrubjay_store.judging.pairing import Pairing, text_of
from scrubjay_store.judging.retracting import Retracting

Changes = Mapping[str, Statement | None]
"""By key. `None` for one that is deleted."""

UNUSED = ("embedding", "content.keywords", "content.mentions", "content.relations", "content.metadata")


@dataclass(frozen=True)
class Findings:
    """What a later statement ends by rule, and the earlier ones that the judge is to read beside it."""

    later: Statement
    ruled: set[tuple[VerdictKind, ClaimId]] = field(default_factory=set)
    neighbours: list[Statement] = field(default_factory=list)

    @property
    def pairs(self) -> list[Pair]:
        return [Pair(text_of(old), text_of(self.later), old.slot == self.later.slot) for old in self.neighbours]


class Neighbours:
    def __init__(self, space: Space, judge: Judge) -> None:
        self.space = space
        """As of its `revision`."""
        self.statements: dict[str, Statement] = {}
        self._pairing, self._retracting = Pairing(judge), Retracting(space)
        self._groups: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._names = Counter[str]()

    def apply(self, changes: Changes) -> None:
        for key in changes:
            if before := self.statements.pop(key, None):
                self._pairing.remove(key)
                self._retracting.remove(key)
                self._names.subtract(names_given(before))
                for group in _groups_of(before):
                    self._groups[group].discard(key)
        added = [light(statement) for statement in changes.values() if statement]
        self._pairing.add(added)
        for statement in added:
            self.statements[statement.key] = statement
            self._retracting.add(statement)
            self._names.update(names_given(statement))
            for group in _groups_of(statement):
                self._groups[group].add(statement.key)

    def load(self, statements: Iterable[Statement]) -> None:
        """Does all the work that could be put off, for a caller that is off the event loop."""
        self.apply({statement.key: statement for statement in statements})
        self._retracting.file_all()

    @contextmanager
    def trying(self, changes: Changes) -> Iterator[None]:
        """For what is not committed yet. Others share this object, so the block must not `await`."""
        before = {key: self.statements.get(key) for key in changes}
        self.apply(changes)
        try:
            yield
        finally:
            self.apply(before)

    def findings(self, changes: Changes, read: Collection[str]) -> list[Findings]:
        """For the statements just `read`, and for later ones whose neighbours these changes alter."""
        moved = [key for key, now in changes.items() if _as_neighbour(now) != _as_neighbour(self.statements.get(key))]
        keys = {*read, *self._pairing.later_neighbours(moved)}
        with self.trying(changes):
            keys |= self._pairing.later_neighbours(moved)
            for earlier in filter(None, map(self.statements.get, moved)):
                keys |= self._retracting.retracting(earlier)
            later = [self.statements[key] for key in sorted(keys) if key in self.statements]
            near = self._pairing.earlier_neighbours([statement.key for statement in later])
            return [Findings(s, self._retracting.ended_by(s), near.get(s.key, [])) for s in later]

    def said_in(self, message: str) -> list[Statement]:
        return sorted(self._group("message", message), key=said_order)

    def erased_at(self, statement: Statement) -> datetime | None:
        """When its claim was erased, if that was after it was said."""
        if not self._groups.get(("erased", "")):
            return None
        markers = (m for each in fingerprints(self.space, statement) for m in self._group("erased", each))
        times = (m.erased_at for m in markers if m.erased_at and m.origin.audience == statement.origin.audience)
        return min((time for time in times if statement.known_at <= time), default=None)

    def own_names(self, new: Iterable[Statement]) -> set[str]:
        """What the user is called: their id, and each name that they gave."""
        return {self.space.user_id.casefold(), *+self._names}.union(*map(names_given, new))

    def about(self, name: str) -> list[Statement]:
        """Those that would be about the user, if this were their name."""
        return self._group("about", name)

    def _group(self, kind: str, name: str) -> list[Statement]:
        return [self.statements[key] for key in self._groups.get((kind, name), ())]


def _groups_of(statement: Statement) -> Iterator[tuple[str, str]]:
    yield "message", statement.message
    if statement.erased_at:
        yield from (("erased", fingerprint) for fingerprint in ("", *statement.fingerprints))
    if name := subject_name(statement):
        yield "about", name


def light(statement: Statement) -> Statement:
    """Without what is `UNUSED`."""
    content = statement.content and replace(statement.content, keywords=(), mentions=(), relations=(), metadata={})
    return replace(statement, embedding=None, content=content)


def _as_neighbour(statement: Statement | None) -> tuple[object, ...] | None:
    """All that decides which later statements bear on it."""
    if statement is None or (content := statement.content) is None:
        return None
    said = content.fact, content.slot, content.lasts, content.event_date
    return statement.claim, said, statement.role, statement.edited_at, said_order(statement)
