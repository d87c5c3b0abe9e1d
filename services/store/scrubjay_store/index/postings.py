"""Which rows hold each term, and how often."""

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scrubjay_store.index.columns import Floats, Mask, Rows
from scrubjay_store.index.packing import pack, unpack

MAX_TERMS = 32
"""Of a longer query's terms, the rarest count."""

_COUNT_BITS = 3
_MAX_COUNT = 2**_COUNT_BITS - 1
_BYTES_A_TERM = 200


@dataclass(frozen=True, slots=True)
class Hits:
    """One entry for each term in each visible row that holds it."""

    terms: Rows
    rows: Rows
    counts: Floats
    frequencies: Rows
    """For each term, how many of those rows hold it."""
    words: list[str]
    """The terms, by their numbers."""


class Postings:
    def __init__(self) -> None:
        self._entries: dict[str, array[int]] = {}
        self._size = 0

    def add(self, row: int, terms: Sequence[str]) -> None:
        counts = Counter(terms)
        for term, count in counts.items():
            if term not in self._entries:
                self._entries[term] = array("I")
            self._entries[term].append(row << _COUNT_BITS | min(count, _MAX_COUNT))
        self._size += len(counts)

    def find(self, terms: Sequence[str], visible: Mask) -> Hits:
        hits = self._find([term for term in terms if term in self._entries], visible)
        if len(hits.words) <= MAX_TERMS:
            return hits
        rarest = [term for term in np.argsort(hits.frequencies, kind="stable") if hits.frequencies[term]]
        return self._find([hits.words[term] for term in rarest[:MAX_TERMS]], visible)

    def _find(self, words: list[str], visible: Mask) -> Hits:
        lists = [self._entries[word] for word in words]
        entries = np.frombuffer(b"".join(lists), np.uintc).astype(np.intp)
        terms = np.arange(len(lists)).repeat([len(entries) for entries in lists])
        seen = visible[entries >> _COUNT_BITS]
        entries, terms = entries[seen], terms[seen]
        counts = (entries & _MAX_COUNT).astype(np.float32)
        return Hits(terms, entries >> _COUNT_BITS, counts, np.bincount(terms, minlength=len(lists)), words)

    def dump(self) -> bytes:
        return pack({term: entries.tobytes() for term, entries in self._entries.items()}, self._size)

    def restore(self, data: memoryview) -> None:
        stored, self._size = unpack(data, type=tuple[dict[str, bytes], int])
        self._entries = {term: array("I", entries) for term, entries in stored.items()}

    @property
    def nbytes(self) -> int:
        return len(self._entries) * _BYTES_A_TERM + self._size * 5
