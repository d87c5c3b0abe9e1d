"""Recognises the turns of a request that its conversation has already. Turns are compared by their digests."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

REGENERATIONS = 8
"""How many more stored turns than a request has are compared with it, at either end of the conversation."""


@dataclass(frozen=True)
class Known:
    """A stored turn, whether it still stands or was deleted."""

    message_id: str
    number: int
    digests: Collection[str]
    role: str | None

    def is_one_of(self, wordings: set[str]) -> bool:
        return not wordings.isdisjoint(self.digests)


Sent = Sequence[set[str]]
Stored = Mapping[int, Known]


def already_stored(sent: Sent, stored: Stored, length: int) -> list[Known]:
    """The request's leading turns that the conversation holds. `stored` has both ends of its `length` turns."""
    return max(_from_the_start(sent, stored, length), _overlapping_the_end(sent, stored, length), key=len)


def _follow(sent: Sent, stored: Stored, start: int, length: int) -> tuple[list[Known], bool]:
    """The turns in common from `start` on, past answers that were regenerated, and whether those reach the end."""
    common: list[Known] = []
    for number in range(start, length):
        known = stored.get(number)
        if known and len(common) < len(sent) and known.is_one_of(sent[len(common)]):
            common.append(known)
        elif known is None or known.role != "assistant" or not common:
            return common, False
    return common, True


def _from_the_start(sent: Sent, stored: Stored, length: int) -> list[Known]:
    common, to_the_end = _follow(sent, stored, 0, length)
    # One turn in common proves nothing, unless it is all that was asked: many exchanges open alike.
    if len(common) < 2 and not to_the_end:
        return []
    # Stored turns that the request leaves out are a branch that was abandoned.
    common = []
    for number in sorted(stored):
        if len(common) < len(sent) and stored[number].is_one_of(sent[len(common)]):
            common.append(stored[number])
    return common


def _overlapping_the_end(sent: Sent, stored: Stored, length: int) -> list[Known]:
    for start in range(max(length - len(sent) - REGENERATIONS, 0), length):
        common, to_the_end = _follow(sent, stored, start, length)
        if to_the_end and len(common) > 1:
            return common
    return []
