"""Cursors hold the last item's sort key, so a write between two pages skips and repeats nothing."""

import base64
import heapq
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from scrubjay.faults import Invalid
from scrubjay.schemas.common import Item, Page, Paging
from scrubjay_store.index.columns import Mask, highest

T = TypeVar("T")
SortKey = tuple[Any, ...]
Count = Annotated[int, msgspec.Meta(ge=0, lt=2**62)]
_BAD_CURSOR = "cursor: is not one that this list returned"


class _Ranked(msgspec.Struct, array_like=True):
    """The start of a ranked row's cursor."""

    rank: float


def read_cursor(cursor: str, shape: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(base64.urlsafe_b64decode(cursor), type=shape)
    except (ValueError, RecursionError) as error:
        raise Invalid(_BAD_CURSOR) from error


def read_id(cursor: str | None) -> str:
    """The cursor of a list that is sorted by one id. The first page's is empty."""
    return read_cursor(cursor, tuple[str])[0] if cursor else ""


def cut(
    rows: list[T], total: int, paging: Paging, key: Callable[[T], SortKey], view: Callable[[T], Item]
) -> Page[Item]:
    """`rows` are in order, and one more than the limit if there is a next page."""
    shown = rows[: paging.limit]
    cursor = base64.urlsafe_b64encode(msgspec.msgpack.encode(key(shown[-1]))).decode() if rows[paging.limit :] else None
    return Page(items=[view(row) for row in shown], next_cursor=cursor, total=total)


def page(rows: list[T], paging: Paging, key: Callable[[T], SortKey], view: Callable[[T], Item]) -> Page[Item]:
    """A page of rows held in memory, by ascending `key`: a tuple of numbers and strings, unique to each row."""
    return cut(_next_rows(rows, paging, key), len(rows), paging, key, view)


def ranked(
    ranks: NDArray[Any], listed: Mask, paging: Paging, tiebreak: Callable[[int], SortKey], view: Callable[[int], Item]
) -> Page[Item]:
    """A page of a table's rows, the highest ranks first. Only the rows near the page are looked at one by one."""

    def key(row: int) -> SortKey:
        return -float(ranks[row]), *tiebreak(row)

    last = -read_cursor(paging.cursor, _Ranked).rank if paging.cursor else np.inf
    tied, lower = np.flatnonzero(listed & (ranks == last)), np.flatnonzero(listed & (ranks < last))
    near = [*tied.tolist(), *highest(ranks, lower, paging.limit + 1).tolist()]
    return cut(_next_rows(near, paging, key), int(listed.sum()), paging, key, view)


def _next_rows(rows: list[T], paging: Paging, key: Callable[[T], SortKey]) -> list[T]:
    if paging.cursor:
        last = read_cursor(paging.cursor, tuple[float | str, ...])
        try:
            rows = [row for row in rows if key(row) > last]
        except TypeError as error:
            raise Invalid(_BAD_CURSOR) from error
    return heapq.nsmallest(paging.limit + 1, rows, key=key)
