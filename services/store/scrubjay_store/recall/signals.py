"""The signals that rank both memories and messages. Each gives every row of a shortlist a value in [0, 1]."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrubjay_store.recall.columns import Rows
from scrubjay_store.recall.scan import Scan

Values = NDArray[Any]

RECENT_DAYS = 60


@dataclass
class Shortlist:
    scan: Scan
    rows: Rows

    def __getitem__(self, column: str) -> Values:
        return self.scan.columns[column][self.rows]

    def asks(self, kind: str) -> bool:
        return kind in self.scan.query.asks


def meaning(of: Shortlist) -> Values:
    return of.scan.cosine[of.rows]


def keywords(of: Shortlist) -> Values:
    return of.scan.bm25[of.rows]


def best_keywords(of: Shortlist) -> Values:
    """BM25 beside the best row's, since a long query matches no row in full."""
    return np.asarray(of.scan.bm25[of.rows] / (of.scan.bm25.max() + 0.1))


def phrase(of: Shortlist) -> Values:
    """Holds two of the query's terms side by side, as the query does."""
    found = np.zeros(len(of.rows), np.float32)
    known = [term for term in of.scan.query.terms if term in of.scan.hits.words]
    pairs = [f" {one} {other} " for one, other in pairwise(known)]
    for place in np.flatnonzero(np.count_nonzero(of.scan.counts[of.rows], axis=1) > 1).tolist():
        wording = of.scan.table.wordings[of.rows[place]]
        found[place] = min(sum(pair in wording for pair in pairs), 2) / 2
    return found


def identifier(of: Shortlist) -> Values:
    """Holds the codes and numbers that the query does. To an embedding, one is much like another."""
    exact = np.array([any(map(str.isdigit, word)) for word in of.scan.hits.words], np.float32)
    return np.asarray((of.scan.counts[of.rows] > 0) @ exact / max(exact @ (of.scan.hits.frequencies > 0), 1))


def named_speaker(of: Shortlist) -> Values:
    return of.scan.by_named_speaker[of.rows]


def said_then(of: Shortlist) -> Values:
    return of.scan.said_then[of.rows]


def about_then(of: Shortlist) -> Values:
    return of.scan.about_then[of.rows]


def answer_kind(of: Shortlist) -> Values:
    """Has a number for "how many", or a name for "who", "where" and "which"."""
    return np.maximum(of["numeric"] * of.asks("amount"), of["naming"] * of.asks("name"))


def tells_when(of: Shortlist) -> Values:
    return of["timed"] * of.asks("when")


def recent(of: Shortlist) -> Values:
    return np.asarray(RECENT_DAYS / (RECENT_DAYS + np.abs(of.scan.query.now.toordinal() - of["day"])))


SHARED: tuple[Callable[[Shortlist], Values], ...] = (
    meaning,
    keywords,
    best_keywords,
    phrase,
    identifier,
    named_speaker,
    said_then,
    about_then,
    answer_kind,
    tells_when,
    recent,
)
