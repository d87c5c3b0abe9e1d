"""Recognises the turns of a request that its conversation has already. Turns are compared by their digests."""

from collections.abc import Container, Mapping, Sequence

from msgspec.structs import replace

from scrubjay_store.records import Message
from scrubjay_store.space import Space

Stored = Mapping[int, Container[str]]


def digested(space: Space, message: Message) -> Message:
    return replace(
        message, digests=(*message.digests, space.digest(message.role, message.origin.speaker, message.text))
    )


def already_stored(sent: Sequence[str], stored: Stored, length: int) -> list[int]:
    """The conversation's numbers for the request's leading turns that it holds.

    `stored` has digests by number, for at least the first and the last `len(sent)` of its `length` turns.
    """
    if len(sent) < 2:
        return []
    return max(_from_the_start(sent, stored, length), _overlapping_the_end(sent, stored, length), key=len)


def _from_the_start(sent: Sequence[str], stored: Stored, length: int) -> list[int]:
    # One turn in common proves nothing, unless it is all there is: many exchanges open alike.
    opening = min(length, 2)
    if not opening or any(sent[number] not in stored.get(number, ()) for number in range(opening)):
        return []
    # Stored turns that the request leaves out are a branch that was abandoned, such as a regenerated answer.
    numbers: list[int] = []
    for number in sorted(stored):
        if len(numbers) < len(sent) and sent[len(numbers)] in stored[number]:
            numbers.append(number)
    return numbers


def _overlapping_the_end(sent: Sequence[str], stored: Stored, length: int) -> list[int]:
    for size in range(min(len(sent), length), 1, -1):
        numbers = range(length - size, length)
        if all(digest in stored.get(number, ()) for number, digest in zip(numbers, sent, strict=False)):
            return list(numbers)
    return []
