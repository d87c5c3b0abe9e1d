"""Arrays that grow at their end, so that a write costs the same in an index of any size."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from scrubjay_store.index.packing import pack, unpack

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Key = TypeVar("Key")


class Columns(dict[str, NDArray[Any]]):
    """Named arrays of one length. A new row is all zeros. The dictionary holds views without the spare room."""

    def __init__(self, **types: DTypeLike) -> None:
        self.length = 0
        self._capacity = 16
        self._arrays = {name: np.zeros(self._capacity, dtype) for name, dtype in types.items()}

    def __missing__(self, name: str) -> NDArray[Any]:
        self[name] = self._arrays[name][: self.length]
        return self[name]

    def add(self, count: int = 1) -> int:
        """Adds rows, and returns the first."""
        self.clear()
        first = self.length
        self.length += count
        if self.length > self._capacity:
            self._capacity = self.length * 3 // 2
            for name, old in self._arrays.items():
                self._arrays[name] = np.zeros((self._capacity, *old.shape[1:]), old.dtype)
                self._arrays[name][:first] = old[:first]
        return first

    def set(self, row: int | slice, /, **values: object) -> None:
        for name, value in values.items():
            self._arrays[name][row] = value

    def dump(self) -> bytes:
        return pack(self.length, [self[name].tobytes() for name in self._arrays])

    def restore(self, data: memoryview) -> None:
        self.length, stored = unpack(data, type=tuple[int, list[memoryview]])
        # With some room, so that catching up needn't copy it all again.
        self._capacity = self.length + self.length // 16
        self.clear()
        for (name, blank), values in zip(self._arrays.items(), stored, strict=True):
            self._arrays[name] = np.zeros((self._capacity, *blank.shape[1:]), blank.dtype)
            self[name].reshape(-1)[:] = np.frombuffer(values, blank.dtype)

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self._arrays.values())


class Numbers(dict[Key, int]):
    """Numbers its keys from 1 as they are first looked up, so that a column can hold them, and 0 can mean none."""

    def __missing__(self, key: Key) -> int:
        self[key] = len(self) + 1
        return self[key]

    def restore(self, keys: list[Key]) -> None:
        self.update(zip(keys, range(1, len(keys) + 1), strict=True))


def highest(scores: NDArray[Any], rows: Rows, count: int) -> Rows:
    """That many of the rows, and those that tie with the last, in no order."""
    values = scores[rows]
    return rows[values >= np.partition(values, -count)[-count]] if count < len(rows) else rows


def best_first(scores: NDArray[Any], eligible: Mask, tiebreak: Callable[[int], Any], step: int = 32) -> Iterator[int]:
    """Sorts no further than it is read. Ties go by `tiebreak`, never by the order of loading."""
    rows = np.flatnonzero(eligible)
    while len(rows):
        best = np.array(sorted(highest(scores, rows, step).tolist(), key=tiebreak))
        yield from best[np.argsort(-scores[best], kind="stable")].tolist()
        rows, step = rows[scores[rows] < scores[best].min()], step * 4
