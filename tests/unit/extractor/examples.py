"""What the examples share: when they are said, and what the store would make of them."""

from datetime import UTC, datetime
from fnmatch import fnmatchcase

A_WEDNESDAY = datetime(2026, 3, 11, 12, tzinfo=UTC)


def closes(found, position):
    ended = [*(p for c in found.candidates for p in c.ends), *(p for r in found.retractions for p in r.positions)]
    return any(fnmatchcase(position.slot, p.slot) and p.value in ("", position.value) for p in ended)


def replaces(found, old):
    for new in found.candidates:
        if new.position.slot == old.position.slot:
            is_same = new.position.value == old.position.value
            if new.claim.negated != old.claim.negated:
                return is_same or not new.position.value
            return not is_same
    return closes(found, old.position)
