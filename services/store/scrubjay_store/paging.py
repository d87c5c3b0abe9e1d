"""Cursors hold the last item's sort key, so a write between two pages skips and repeats nothing."""

import base64
import heapq
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

import msgspec

from scrubjay.faults import Invalid
from scrubjay.schemas.common import Item, Page, Paging

T = TypeVar("T")
SortKey = tuple[Any, ...]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]
_BAD_CURSOR = "cursor: is not one that this list returned"


def read_cursor(cursor: str, shape: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(base64.urlsafe_b64decode(cursor), type=shape)
    except (ValueError, RecursionError) as error:
        raise Invalid(_BAD_CURSOR) from error


def after(last: dict[str, Any]) -> dict[str, Any]:
    """A MongoDB query for what sorts after these fields' values."""
    fields = list(last.items())
    rest = [dict(fields[:place]) | {name: {"$gt": value}} for place, (name, value) in enumerate(fields)]
    return {fields[0][0]: {"$gte": fields[0][1]}, "$or": rest}


def cut(
    rows: list[T], total: int, paging: Paging, key: Callable[[T], SortKey], view: Callable[[T], Item]
) -> Page[Item]:
    """`rows` are in order, and one more than the limit if there is a next page."""
    shown = rows[: paging.limit]
    cursor = base64.urlsafe_b64encode(msgspec.msgpack.encode(key(shown[-1]))).decode() if rows[paging.limit :] else None
    return Page(items=[view(row) for row in shown], next_cursor=cursor, total=total)


def page(rows: Iterable[T], paging: Paging, key: Callable[[T], SortKey], view: Callable[[T], Item]) -> Page[Item]:
    """A page of rows held in memory, by ascending `key`: a tuple of numbers and strings, unique to each row."""
    rows = list(rows)
    total = len(rows)
    if paging.cursor:
        after = read_cursor(paging.cursor, tuple[float | str, ...])
        try:
            rows = [row for row in rows if key(row) > after]
        except TypeError as error:
            raise Invalid(_BAD_CURSOR) from error
    return cut(heapq.nsmallest(paging.limit + 1, rows, key=key), total, paging, key, view)
