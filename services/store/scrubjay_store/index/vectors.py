"""Unit vectors held as int8: a quarter of the memory and of the scan, for an error in a cosine of about 0.001."""

import numkong
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from scrubjay_store.adapters.embedding import vectors
from scrubjay_store.domain.records import Embedding
from scrubjay_store.index.columns import Columns, Floats, Rows
from scrubjay_store.index.packing import pack, unpack

BATCH = 256
"""Quantising that many at once is ten times as fast as one by one."""


def _quantise(units: Floats) -> tuple[NDArray[np.int8], Floats]:
    scales = np.maximum(np.abs(units).max(axis=1), 1e-9) / 127
    return np.rint(units / scales[:, None]).astype(np.int8), scales


def _columns(dimensions: int) -> Columns:
    return Columns(codes=(np.int8, (dimensions,)), scale=np.float32, owner=np.intp)


class Vectors:
    """Place 0 holds the zero vector, for what has none."""

    def __init__(self) -> None:
        self._held: Columns | None = None
        self._waiting: list[Embedding] = []
        self._owners: list[int] = []

    def add(self, owner: int, embedding: Embedding) -> int:
        """Returns the place of its first vector."""
        if len(self._waiting) == BATCH:
            self._settled()
        place = (self._held.length if self._held is not None else 1) + len(self._owners)
        self._waiting.append(embedding)
        self._owners += [owner] * (len(embedding.data) // 2 // embedding.dimensions)
        return place

    def _settled(self) -> Columns | None:
        if self._waiting:
            joined = replace(self._waiting[0], data=b"".join(embedding.data for embedding in self._waiting))
            if self._held is None:
                self._held = _columns(joined.dimensions)
                self._held.add()
            codes, scales = _quantise(vectors(joined))
            places = slice(self._held.add(len(codes)), self._held.length)
            self._held.set(places, codes=codes, scale=scales, owner=self._owners)
            self._waiting, self._owners = [], []
        return self._held

    def at(self, places: Rows) -> Floats:
        if (held := self._settled()) is None:
            return np.zeros((*places.shape, 1), np.float32)
        found: Floats = held["codes"].take(places, axis=0).astype(np.float32)
        found *= held["scale"][places, None]
        return found

    def best_cosines(self, vector: Floats, owners: int) -> Floats:
        """For each owner, the cosine of its nearest vector, and at least 0."""
        best = np.zeros(owners, np.float32)
        if (held := self._settled()) is not None:
            code, scale = _quantise(vector[None])
            dots = np.asarray(numkong.cdist(code, held["codes"], metric="dot"), np.float32)[0]
            np.maximum.at(best, held["owner"], dots * held["scale"] * scale)
        return best

    def dump(self) -> bytes:
        held = self._settled()
        return pack(0, b"") if held is None else pack(held["codes"].shape[1], held.dump())

    def restore(self, data: memoryview) -> None:
        dimensions, held = unpack(data, type=tuple[int, memoryview])
        if dimensions:
            self._held = _columns(dimensions)
            self._held.restore(held)

    @property
    def nbytes(self) -> int:
        return 0 if (held := self._settled()) is None else held.nbytes
