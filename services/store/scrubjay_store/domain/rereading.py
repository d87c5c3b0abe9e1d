"""Lays a new reading of a message over the last one, so that memories keep their ids and callers' edits."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from scrubjay.candidates import ERASED
from scrubjay_store.domain.markers import claim_fingerprint, fingerprints
from scrubjay_store.domain.records import Statement, overlap
from scrubjay_store.domain.slots import as_the_users
from scrubjay_store.domain.space import Space

Text = Literal["same", "edited", "incomplete"]
"""What the new reading had before it. `incomplete`: words were erased from it, or from a turn that it is read with."""


class Reread(NamedTuple):
    statements: list[Statement]
    """Each has the key of the one whose words it reads again, if there is one."""
    unread: list[Statement]
    """The earlier statements that are to go."""


def reread(space: Space, before: list[Statement], now: list[Statement], text: Text) -> Reread:
    if not before:
        return Reread(now, [])
    claims = [s for s in before if s.kind == "says" or (s.kind == "erased" and text != "edited")]
    sayings = [s for s in now if s.kind == "says"]
    heirs = _by_claim(space, claims, sayings)
    if text != "edited":
        heirs |= _by_span(_without(claims, set(heirs.values())), _without(sayings, set(heirs)))
    old = {statement.key: statement for statement in before}
    if any(old[heirs[s.key]].edited_at for s in now if s.key in heirs and s.role == "whole"):
        # A caller rewrote the posted fact, so its claims are no longer the memory's.
        now = [s for s in now if s.role != "part" or s.key in heirs]
    if text == "incomplete":
        now = [s for s in now if _is_safe(s, old.get(heirs.get(s.key, "")), claims)]

    statements = []
    for statement in now:
        key = heirs.get(statement.key, statement.key)
        # After an edit or an erasure, other words may stand where an earlier statement's stood.
        while statement.kind == "says" and statement.key not in heirs and key in old:
            key = space.digest(key)
        # With words missing, a clause's bounds may be misread.
        bounds = old[key] if text == "incomplete" and statement.key in heirs else statement
        statements.append(replace(statement, key=key, span=bounds.span, place=bounds.place))
    unread = [s for s in _without(before, {s.key for s in statements}) if s.kind != "erased"]
    return Reread(statements, [s for s in unread if s.remark] if text == "incomplete" else unread)


def carried_over(space: Space, before: Statement, now: Statement) -> Statement:
    """The new reading of a statement, with what callers did to the old one."""
    if before.kind == "erased":
        return before
    if now.kind == "remark":
        return now
    if before.edited_at:
        known_by = tuple(sorted(fingerprints(space, now).union(before.fingerprints)))
        return replace(before, span=now.span, fingerprints=known_by)
    if before.origin.audience != now.origin.audience:
        now = as_the_users(space, now)
    # A marker of the claim as it was read before must still know it.
    moved = [claim_fingerprint(*before.claim)] if before.claim != now.claim and not before.by_own_name else []
    known_by = tuple(sorted({*before.fingerprints, *moved}))
    return replace(now, fingerprints=known_by, overruled=before.overruled, counted_in=before.counted_in)


def _without(statements: list[Statement], keys: set[str]) -> list[Statement]:
    return [statement for statement in statements if statement.key not in keys]


def _by_claim(space: Space, before: list[Statement], now: list[Statement]) -> dict[str, str]:
    """For each new statement's key, that of an earlier one with the same claim."""
    waiting: dict[str, list[str]] = defaultdict(list)
    for statement in sorted(before, key=lambda statement: statement.place, reverse=True):
        for fingerprint in fingerprints(space, statement):
            waiting[fingerprint].append(statement.key)
    heirs: dict[str, str] = {}
    taken: set[str] = set()
    for statement in now:
        for keys in (waiting[fingerprint] for fingerprint in sorted(fingerprints(space, statement))):
            while keys and statement.key not in heirs:
                if (key := keys.pop()) not in taken:
                    taken.add(heirs.setdefault(statement.key, key))
    return heirs


def _by_span(before: list[Statement], now: list[Statement]) -> dict[str, str]:
    """Those whose spans are most alike are paired first."""
    heirs: dict[str, str] = {}
    taken: set[str] = set()
    for *_, new, old in sorted(_overlaps(before, now)):
        if new not in heirs and old not in taken:
            taken.add(heirs.setdefault(new, old))
    return heirs


def _overlaps(before: list[Statement], now: list[Statement]) -> Iterator[tuple[float, int, int, str, str]]:
    ahead, open_spans = sorted(before, key=lambda statement: statement.span, reverse=True), list[Statement]()
    for new in sorted(now, key=lambda statement: statement.span):
        while ahead and ahead[-1].span[0] < new.span[1]:
            open_spans.append(ahead.pop())
        open_spans = [old for old in open_spans if old.span[1] > new.span[0]]
        for old in open_spans:
            if overlap(old.span, new.span) and (old.role == "part") == (new.role == "part"):
                hull = max(old.span[1], new.span[1]) - min(old.span[0], new.span[0])
                yield -overlap(old.span, new.span) / hull, new.rank, old.rank, new.key, old.key


def _is_safe(new: Statement, old: Statement | None, claims: list[Statement]) -> bool:
    """With words missing, a reading may be garbled, so it may not take the place of one that had them all."""
    if new.content is None:
        return bool(new.remark) and ERASED not in new.remark
    if old is not None:
        return old.content is not None and old.content.fact == new.content.fact
    return ERASED not in new.content.fact and not any(overlap(new.span, claim.span) for claim in claims)
