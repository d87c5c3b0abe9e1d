"""The signals that rank both memories and messages. Each gives every row of a shortlist a value in [0, 1]."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, reduce, wraps
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from scrubjay_store.adapters.embedding import Meaning
from scrubjay_store.index.columns import Floats, Rows
from scrubjay_store.index.ranking.scan import Scan

Values = NDArray[Any]
Listed = TypeVar("Listed", bound="Shortlist")

NOTHING: Values = np.zeros(1)
ANSWERED_BY = {"amount": "numeric", "name": "naming", "when": "timed"}
"""The trait that an answer to each kind of question has."""
RECENT_DAYS = 60
CLOSE = 0.8
"""Of the best match's evidence."""
FEW_ROWS = 10
"""The mean of so few vectors is half noise."""


@dataclass
class Shortlist:
    scan: Scan
    rows: Rows

    def __getitem__(self, column: str) -> Values:
        return self.scan.columns[column][self.rows]

    def asks(self, kind: str) -> bool:
        return kind in self.scan.query.asks

    @cached_property
    def holds(self) -> Values:
        """Whether each row holds each term."""
        return self.scan.holds.take(self.rows, axis=0)

    @cached_property
    def vectors(self) -> Floats:
        return self.scan.table.vectors_at(self.rows)


def by_vectors(signal: Callable[[Listed, Meaning], Values]) -> Callable[[Listed], Values]:
    """Makes a signal 0 when the query or the rows have no vectors."""

    @wraps(signal)
    def guarded(of: Listed) -> Values:
        meaning = of.scan.meaning
        return signal(of, meaning) if meaning and np.count_nonzero(of["vector"]) else NOTHING

    return guarded


def meaning(of: Shortlist) -> Values:
    return of.scan.cosine[of.rows]


@by_vectors
def related_words(of: Shortlist, query: Meaning) -> Values:
    """Is near in meaning to the terms that it lacks: "violin" for "instrument"."""
    scan = of.scan
    terms = [term for term, word in scan.query.words.items() if word in query.words]
    if not terms:
        return NOTHING
    cosines = np.array([query.words[scan.query.words[term]] for term in terms]) @ of.vectors.T
    cosines -= cosines.sum(axis=1, keepdims=True) / len(of.rows)
    closeness = np.minimum(np.maximum(3 * cosines, 0), 1)
    frequencies = dict(zip(scan.hits.words, scan.hits.frequencies.tolist(), strict=True))
    held = [place for place, term in enumerate(terms) if term in frequencies]
    closeness[held] *= ~of.holds.T[[scan.hits.words.index(terms[place]) for place in held]]
    weights = [math.log1p(scan.count / (frequencies.get(term, 0) + 2)) for term in terms]
    return np.array(weights, np.float32) @ closeness / sum(weights)


@by_vectors
def specific(of: Shortlist, _: Meaning) -> Values:
    """A vague text is near everything, and so near the query too."""
    vagueness = of.vectors @ of.vectors.sum(axis=0) / (len(of.rows) + FEW_ROWS)
    return np.maximum(0.2 + (vagueness.sum() / len(vagueness) - vagueness) * (of["vector"] > 0), 0)


def identifier(of: Shortlist) -> Values:
    """Holds the codes and numbers that the query does. To an embedding, one is much like another."""
    if not (exact := [number for number, word in enumerate(of.scan.hits.words) if not word.isalpha()]):
        return NOTHING
    return of.holds[:, exact].sum(axis=1) / max(np.count_nonzero(of.scan.hits.frequencies[exact]), 1)


def named_speaker(of: Shortlist) -> Values:
    return of.scan.by_named_speaker[of.rows]


def said_then(of: Shortlist) -> Values:
    return of.scan.said_then[of.rows]


def about_then(of: Shortlist) -> Values:
    return of.scan.about_then[of.rows]


def answer_kind(of: Shortlist) -> Values:
    """Has a number for "how many", a name for "where" or "which book", or a time word for "when"."""
    return reduce(np.maximum, (of[trait] for kind, trait in ANSWERED_BY.items() if of.asks(kind)), NOTHING)


def tells_what_happened(of: Shortlist) -> Values:
    return of["past"] * of.asks("past")


def first_or_last(of: Shortlist) -> Values:
    """Of the closest matches, is the latest or the earliest, if the query asks for that."""
    if of.asks("latest") == of.asks("earliest"):
        return NOTHING
    evidence = of.scan.evidence[of.rows]
    close = evidence >= CLOSE * evidence.max()
    days = of["about_first"] * (1 if of.asks("latest") else -1)
    return close / (1 + (days[close] > days[:, None]).sum(axis=1))


def recent(of: Shortlist) -> Values:
    return RECENT_DAYS / (RECENT_DAYS + np.abs(of.scan.query.now.toordinal() - of["day"]))


SHARED: tuple[Callable[[Shortlist], Values], ...] = (
    meaning,
    related_words,
    specific,
    identifier,
    named_speaker,
    said_then,
    about_then,
    answer_kind,
    tells_what_happened,
    first_or_last,
    recent,
)
