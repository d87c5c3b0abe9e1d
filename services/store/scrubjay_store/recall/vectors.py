"""Unit vectors held as int8: a quarter of the memory and of the scan, for an error in a cosine of about 0.001."""

import numkong
import numpy as np
from numpy.typing import NDArray

from scrubjay_store.recall.columns import Columns, Floats, Rows


def _quantise(vectors: Floats) -> tuple[NDArray[np.int8], Floats]:
    scales = np.maximum(np.abs(vectors).max(axis=1), 1e-9) / 127
    return np.rint(vectors / scales[:, None]).astype(np.int8), scales


class Vectors:
    """Place 0 holds the zero vector, for what has none."""

    def __init__(self, dimensions: int) -> None:
        self._columns = Columns(codes=(np.int8, (dimensions,)), scale=np.float32, owner=np.intp)
        self._columns.add()

    def add(self, owner: int, vectors: Floats) -> int:
        first = self._columns.add(len(vectors))
        codes, scales = _quantise(vectors)
        self._columns.set(slice(first, first + len(vectors)), codes=codes, scale=scales, owner=owner)
        return first

    def at(self, places: Rows) -> Floats:
        found: Floats = self._columns["codes"].take(places, axis=0).astype(np.float32)
        found *= self._columns["scale"][places, None]
        return found

    def best_cosines(self, vector: Floats, owners: int) -> Floats:
        """For each owner, the cosine of its nearest vector, and at least 0."""
        code, scale = _quantise(vector[None])
        dots = np.asarray(numkong.cdist(code, self._columns["codes"], metric="dot"), np.float32)[0]
        best = np.zeros(owners, np.float32)
        np.maximum.at(best, self._columns["owner"], dots * self._columns["scale"] * scale)
        return best

    @property
    def nbytes(self) -> int:
        return self._columns.nbytes
