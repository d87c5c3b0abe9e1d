"""Finds the turns that a request without ids repeats from its conversation."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from scrubjay.schemas.shapes import is_one_exchange
from scrubjay_store.domain.records import Habit
from scrubjay_store.writing.intake.recognition import StoredTurn

REGENERATIONS = 8
"""How many more stored turns than a request has are compared with it, at either end of the conversation."""


class Turn(Protocol):
    @property
    def role(self) -> str: ...

    def matches(self, stored: StoredTurn) -> bool: ...


Sent = Sequence[Turn]
Stored = Mapping[int, StoredTurn]


def already_stored(sent: Sent, stored: Stored, length: int, habit: Habit | None) -> list[StoredTurn]:
    """The request's leading turns that the conversation holds. `stored` has both ends of its `length` turns."""
    at_the_end = _overlapping_the_end(sent, stored, length, habit)
    # If the backend never resends the conversation's start, turns that equal the start are new.
    is_exchange = habit == "exchanges" and is_one_exchange(turn.role for turn in sent)
    if is_exchange or (habit == "windows" and len(at_the_end) > 1):
        return at_the_end
    return max(_from_the_start(sent, stored, length), at_the_end, key=len)


def habit_shown(repeated: Sequence[StoredTurn]) -> Habit | None:
    """The backend's habit, judged by the stored turns that a request repeats. One turn is too few to tell."""
    if len(repeated) < 2:
        return None if repeated else "exchanges"
    return "windows" if repeated[0].number else "transcripts"


def _follow(sent: Sent, stored: Stored, start: int, length: int) -> tuple[list[StoredTurn], bool]:
    """The turns in common from `start` on, past answers that were regenerated, and whether those reach the end."""
    common: list[StoredTurn] = []
    for number in range(start, length):
        known = stored.get(number)
        if known and len(common) < len(sent) and sent[len(common)].matches(known):
            common.append(known)
        elif known is None or known.role != "assistant" or not common or number - common[-1].number > REGENERATIONS:
            return common, False
    return common, True


def _from_the_start(sent: Sent, stored: Stored, length: int) -> list[StoredTurn]:
    common, to_the_end = _follow(sent, stored, 0, length)
    # One turn in common proves nothing, unless it is all that was asked: many exchanges open alike.
    if len(common) < 2 and not to_the_end:
        return []
    # Nor is a new exchange a regenerated answer only because its question is as long as a withheld one.
    if len(common) == 1 and common[0].may_be_any_text and len(sent) <= 2 <= length:
        return []
    # Stored turns that the request leaves out are a branch that was abandoned.
    common = []
    for number in sorted(stored):
        if len(common) < len(sent) and sent[len(common)].matches(stored[number]):
            common.append(stored[number])
    return common


def _overlapping_the_end(sent: Sent, stored: Stored, length: int, habit: Habit | None) -> list[StoredTurn]:
    branched: list[StoredTurn] = []
    for start in range(max(length - len(sent) - REGENERATIONS, 0), length):
        common, to_the_end = _follow(sent, stored, start, length)
        # One turn in common is enough if it is the very last, and the request goes on to answer it.
        answers_the_last = start == length - 1 and len(sent) > 1 and sent[0].role != sent[1].role
        if to_the_end and (len(common) > 1 or answers_the_last):
            return common
        # A window that goes on differently after an edit. Its first turns may have been erased since.
        if len(sent) > len(common) >= max(len(branched), 2) and habit != "exchanges":
            branched = common
    return branched
