"""Finds the earlier statements that a rule's retraction reaches, whichever of the two arrived first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache

from scrubjay_store.domain.fold import comes_before
from scrubjay_store.domain.records import ClaimId, Retraction, Statement, VerdictKind
from scrubjay_store.domain.retractions import claims_ended, replaces_keyed, terms, terms_sought
from scrubjay_store.domain.slots import slot_wordings
from scrubjay_store.domain.space import Space

Postings = defaultdict[str, dict[str, Statement]]


class Retracting:
    def __init__(self, space: Space) -> None:
        self._digest = cache(space.digest)
        self._saying: Postings = defaultdict(dict)
        self._seeking: Postings = defaultdict(dict)
        """Each retraction is filed under its last term, which is the most telling."""
        self._keyed: Postings = defaultdict(dict)
        self._valued: Postings = defaultdict(dict)
        """These two are by the extractor's slot: facts with a caller's key, and those without that give a value."""
        self._latest: datetime | None = None
        """No retraction was said after this."""
        self._filed: dict[str, list[dict[str, Statement]]] = {}
        self._waiting: dict[str, Statement] = {}
        """Few messages retract anything, so a statement's terms are worked out only once they are needed."""

    def add(self, statement: Statement) -> None:
        if statement.retractions:
            self._latest = max(statement.said_at, self._latest or statement.said_at)
        if statement.content:
            self._waiting[statement.key] = statement
        if statement.content and statement.value:
            self._file(statement, [(self._keyed if statement.content.key else self._valued)[_slot(statement)]])
        self._file(
            statement, (self._seeking[term] for each in statement.retractions for term in terms_sought(each)[-1:])
        )

    def remove(self, key: str) -> None:
        self._waiting.pop(key, None)
        for postings in self._filed.pop(key, ()):
            postings.pop(key, None)

    def file_all(self) -> None:
        while self._waiting:
            _, statement = self._waiting.popitem()
            self._file(statement, (self._saying[term] for term in terms(statement, self._digest)))

    def _file(self, statement: Statement, places: Iterable[dict[str, Statement]]) -> None:
        for postings in places:
            postings[statement.key] = statement
            self._filed.setdefault(statement.key, []).append(postings)

    def ended_by(self, later: Statement) -> set[tuple[VerdictKind, ClaimId]]:
        if later.retractions:
            self.file_all()
        keyed = self._keyed.get(_slot(later), {}).values()
        replaced: set[tuple[VerdictKind, ClaimId]] = {("ends", old.claim) for old in keyed if _replaces(later, old)}
        return replaced | {
            ("forgets" if retraction.forget else "ends", claim)
            for retraction in later.retractions
            for earlier in min((self._saying[term] for term in terms_sought(retraction)), key=len, default={}).values()
            for claim in self._claims(retraction, later, earlier)
        }

    def retracting(self, earlier: Statement) -> set[str]:
        """The keys of the later statements that reach it."""
        may_be_retracted = self._latest is not None and self._latest >= earlier.said_at
        valued = self._valued.get(_slot(earlier), {}) if earlier.content and earlier.content.key else {}
        return {key for key, later in valued.items() if _replaces(later, earlier)} | {
            later.key
            for term in (terms(earlier, self._digest) if may_be_retracted else ())
            for later in self._seeking.get(term, {}).values()
            if any(claim for retraction in later.retractions for claim in self._claims(retraction, later, earlier))
        }

    def _claims(self, retraction: Retraction, later: Statement, earlier: Statement) -> Iterator[ClaimId]:
        mine, theirs = later.origin, earlier.origin
        # What the user asks to forget within a project, they also want forgotten where it belongs to none.
        in_project = mine.project == theirs.project or (retraction.forget and None in (mine.project, theirs.project))
        if mine.audience == theirs.audience and in_project and comes_before(earlier, later):
            yield from claims_ended(retraction, later, earlier, self._digest)


def _slot(statement: Statement) -> str:
    return slot_wordings(statement)[-1] if statement.content else ""


def _replaces(later: Statement, earlier: Statement) -> bool:
    mine, theirs = later.origin, earlier.origin
    is_alongside = (mine.audience, mine.project) == (theirs.audience, theirs.project)
    return is_alongside and comes_before(earlier, later) and replaces_keyed(later, earlier)
