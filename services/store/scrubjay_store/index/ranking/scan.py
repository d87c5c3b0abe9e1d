"""One query against every row of a table: the cheap measures from which a shortlist is drawn."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from scrubjay.english.periods import YEAR, Period
from scrubjay_store.adapters.embedding import Meaning
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.columns import Floats, Mask, Rows, best_first, highest
from scrubjay_store.index.query import Query
from scrubjay_store.index.table import Table

LENGTH_DISCOUNT = 0.4
"""BM25's b."""
MAX_UNKNOWN_TERMS = 4
"""How many of a query's terms that were never said can count against a match of the rest."""
NEAR_DAYS = 7
KEYWORD_EVIDENCE = 0.3
"""What holding all of a query's terms adds to a cosine, as evidence of relevance."""
COSINE_OF_A_FULL_MATCH = 0.5
"""Stands in for the cosine where a vector is missing."""


def rarity(frequencies: Rows, total: int) -> Floats:
    """BM25's IDF, as shares that add up to 1, and 0 for a term that is nowhere."""
    idf = np.log1p((total - frequencies + 0.5) / (frequencies + 0.5)) * (frequencies > 0)
    return (idf / (idf.sum() or 1)).astype(np.float32)


def days_from(period: Period, first: Rows, last: Rows) -> NDArray[np.float64]:
    """How far each span of days lies outside the period."""
    shift = np.round((first + last - period.first - period.last) / 2 / YEAR) * YEAR if period.yearly else 0.0
    return np.maximum(np.maximum(period.first + shift - last, first - shift - period.last), 0.0)


class Scan:
    """Every figure here, rarity included, is drawn from the visible rows alone, and is 0 for the others."""

    def __init__(self, table: Table, query: Query, viewer: Viewer) -> None:
        self.table, self.columns, self.query = table, table.columns, query
        self.visible = table.visible(viewer)
        self.hits = hits = table.postings.find(query.terms, self.visible)

        self.count = count = int(np.count_nonzero(self.visible))
        known = int(np.count_nonzero(hits.frequencies))
        self.known_share = known / (known + min(len(query.terms) - known, MAX_UNKNOWN_TERMS) or 1)
        self.term_weights = rarity(hits.frequencies, count) * np.float32(self.known_share)
        weights, lengths = self.term_weights[hits.terms], self.columns["length"]
        usual_length = max(lengths @ self.visible, 1) / max(count, 1)
        damping = 1 - LENGTH_DISCOUNT + LENGTH_DISCOUNT * lengths[hits.rows] / usual_length
        self.coverage = self._by_row(weights)
        self.bm25 = self._by_row(weights * hits.counts / (hits.counts + damping))

        self.holds = np.zeros((self.columns.length, len(hits.words)), bool)
        """Whether each row holds each term."""
        self.holds[hits.rows, hits.terms] = True

        self.by_named_speaker = table.of_speakers(query.speakers) & self.visible
        self.said_then, self.about_then = self._said_then(), self._about_then()
        self._embedded = self.visible & (self.columns["vector"] > 0)
        self._other_evidence = self._evidence_beside_meaning()
        self.meaning: Meaning | None = None
        self.cosine = COSINE_OF_A_FULL_MATCH * self.coverage

    def add_meaning(self, meaning: Meaning) -> None:
        """Comes second, so that all else is measured while the query is being embedded."""
        self.meaning = meaning
        if meaning.noise:
            self._other_evidence[self._embedded] -= meaning.noise
        np.copyto(self.cosine, self.table.cosines(meaning.whole), where=self._embedded)

    def _by_row(self, values: Floats) -> Floats:
        return np.bincount(self.hits.rows, values, self.columns.length).astype(np.float32)

    def _said_then(self) -> Floats:
        """1 if said in a period that the query names, falling off around it."""
        near = np.zeros(self.columns.length, np.float32)
        for period in () if self.query.plans else self.query.periods:
            away = days_from(period, self.columns["day"], self.columns["day"])
            np.maximum(near, np.exp(away / -NEAR_DAYS), out=near)
        return near

    def _about_then(self) -> Floats:
        """1 if it speaks of a period that the query names. "Last year" says little about one day in it."""
        near = np.zeros(self.columns.length, np.float32)
        first, last = self.columns["about_first"], self.columns["about_last"]
        for period in self.query.periods:
            focus = np.minimum((period.last - period.first + NEAR_DAYS) / (last - first + 1), 1)
            np.maximum(near, focus * np.exp(days_from(period, first, last) / -2), out=near)
        # A text that names no day is taken to be about its own.
        return near * (first != self.columns["day"]) if self.query.plans else near

    @cached_property
    def evidence(self) -> Floats:
        """How sure it is that a row bears on the query at all, on the scale of a cosine."""
        if self.query.is_about_a_time:
            return np.asarray((self.cosine + self._other_evidence) * self._in_period(), np.float32)
        return self.cosine + self._other_evidence

    def _in_period(self) -> Mask:
        """Said in a period that the query names, or about it."""
        day, first, last = (self.columns[name] for name in ("day", "about_first", "about_last"))
        inside = np.zeros(self.columns.length, bool)
        for period in self.query.periods:
            inside |= (days_from(period, day, day) == 0) | (
                (days_from(period, first, last) == 0) & (self.about_then > 0.5)
            )
        return inside

    def _evidence_beside_meaning(self) -> Floats:
        evidence = KEYWORD_EVIDENCE * self.coverage
        # "What did I do yesterday" has nothing else to go by.
        bonus = KEYWORD_EVIDENCE if "anything" in self.query.asks else KEYWORD_EVIDENCE / 3
        if self.query.periods:
            evidence += bonus * np.maximum(self.about_then, self.said_then > 0.95)
        if self.query.speakers:
            evidence += self.by_named_speaker * np.float32(bonus)
        return np.asarray(evidence * self.visible, np.float32)

    def shortlist(self, scores: Floats, eligible: Mask, size: int, keep: Callable[[str], bool] | None = None) -> Rows:
        """The best rows that are kept, however far down they are."""
        if keep is None and len(rows := highest(scores, eligible.nonzero()[0], size)) <= size:
            return rows
        keys = self.table.keys
        ranked = best_first(scores, eligible, keys.__getitem__, size)
        return np.fromiter(islice((row for row in ranked if keep is None or keep(keys[row])), size), np.intp)
