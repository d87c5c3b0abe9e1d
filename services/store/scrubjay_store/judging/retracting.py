"""Finds the earlier statements that a rule's retraction reaches, whichever of the two arrived first."""

from collections import defaultdict
from collections.abc import Iterator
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

    def add(self, statement: Statement) -> None:
        for postings in self._postings_of(statement):
            postings[statement.key] = statement

    def remove(self, statement: Statement) -> None:
        for postings in self._postings_of(statement):
            postings.pop(statement.key, None)

    def _postings_of(self, statement: Statement) -> Iterator[dict[str, Statement]]:
        yield from (self._saying[term] for term in terms(statement, self._digest))
        yield from (self._seeking[term] for each in statement.retractions for term in terms_sought(each)[-1:])
        if statement.content and statement.value:
            yield (self._keyed if statement.content.key else self._valued)[_slot(statement)]

    def ended_by(self, later: Statement) -> set[tuple[VerdictKind, ClaimId]]:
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
        valued = self._valued.get(_slot(earlier), {}) if earlier.content and earlier.content.key else {}
        return {key for key, later in valued.items() if _replaces(later, earlier)} | {
            later.key
            for term in (terms(earlier, self._digest) if self._seeking else ())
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
