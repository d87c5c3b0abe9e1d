"""What a statement ends by rule: claims named by their slot, by a pattern of slots, or by their words."""

import re
from collections.abc import Callable, Iterator

from scrubjay import candidates
from scrubjay.candidates import Candidate, Position
from scrubjay.english.words import stems
from scrubjay_store.domain.records import ClaimId, Retraction, Statement
from scrubjay_store.domain.slots import slot_wordings

Digest = Callable[[str], str]
"""A user's keyed digest. With it, a retraction can be matched long after its words were erased."""

_WORD = re.compile(r"[^|* ]+")


def brought_by(candidate: Candidate, digest: Digest) -> tuple[Retraction, ...]:
    return () if candidate.hedged else tuple(_of_position(position, digest) for position in candidate.ends)


def asked_by(request: candidates.Retraction, digest: Digest) -> tuple[Retraction, ...]:
    named = [_of_position(position, digest, forget=request.forget) for position in request.positions]
    if words := tuple(map(digest, stems(request.about))):
        named.append(Retraction(words=words, forget=request.forget))
    return tuple(named)


def _of_position(position: Position, digest: Digest, *, forget: bool = False) -> Retraction:
    value = digest(position.value) if position.value else ""
    return Retraction(slot=_digested(position.slot, digest), value=value, forget=forget)


def _digested(slot: str, digest: Digest) -> str:
    return _WORD.sub(lambda word: digest(word[0]), slot)


def terms_sought(retraction: Retraction) -> list[str]:
    """A statement that it reaches has all of these among its `terms`."""
    return [*retraction.words, *_WORD.findall(retraction.slot)]


def terms(statement: Statement, digest: Digest) -> set[str]:
    if statement.content is None:
        return set()
    return set(map(digest, [*stems(statement.content.fact), *_WORD.findall(" ".join(slot_wordings(statement)))]))


def claims_ended(retraction: Retraction, later: Statement, earlier: Statement, digest: Digest) -> Iterator[ClaimId]:
    assert earlier.content is not None
    if retraction.words:
        is_own = earlier.origin.speaker == later.origin.speaker
        if is_own and set(map(digest, stems(earlier.content.fact))).issuperset(retraction.words):
            yield earlier.slot, earlier.value, False
    elif earlier.content.key and later.content and later.content.key:
        return
    elif any(_fits(_digested(slot, digest), retraction.slot) for slot in slot_wordings(earlier)):
        # A caller's key has a slot of its own, whose values are not the extractor's.
        yield earlier.slot, "" if earlier.content.key else retraction.value, retraction.negated


def replaces_keyed(later: Statement, earlier: Statement) -> bool:
    """Whether `later` gives a new value for what a keyed fact says. The fold can't tell: a key has its own slot."""
    new, old = later.content, earlier.content
    if new is None or old is None or new.key or not old.key or slot_wordings(later)[-1] != old.slot:
        return False
    is_firm_value = bool(later.value) and not (later.negated or later.doubtful or old.claim.negated)
    is_entitled = later.firsthand or (later.origin.verbatim and later.origin.agent_id == earlier.origin.agent_id)
    return is_firm_value and is_entitled and set(stems(new.claim.object)) != set(stems(old.claim.object))


def _fits(slot: str, pattern: str) -> bool:
    """Not `fnmatch`, which would compile each of a long message's thousands of patterns."""
    first, *others = pattern.split("*")
    if not others:
        return slot == pattern
    *middle, last = others
    at = len(first)
    for piece in middle:
        if (at := slot.find(piece, at)) < 0:
            return False
        at += len(piece)
    return slot.startswith(first) and slot.endswith(last, at)
