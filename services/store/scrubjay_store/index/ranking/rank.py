"""Ranks one user's memories and messages for a query: scan, floor, shortlist, weighted signals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from scrubjay.english.language import is_foreign
from scrubjay_store.adapters.embedding import Meaning
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.columns import Floats, Mask, Rows, highest
from scrubjay_store.index.query import Query
from scrubjay_store.index.ranking import memory_signals, message_signals
from scrubjay_store.index.ranking.scan import Scan
from scrubjay_store.index.ranking.signals import Shortlist
from scrubjay_store.index.user_index import Index

SHORTLIST = {"memories": 50, "messages": 100}
"""How many rows get the costly signals, unless more results are asked for."""
GATES = {"personal": 0.21, "topic": 0.23, "other": 0.3}
"""Unless something has this much evidence, the query is about nothing that is stored."""
FLOOR = 0.12
"""The evidence that each result needs."""
MATCH, FLOOR_BESIDE_A_MATCH = 0.6, 0.2
"""Once one memory has that much, the others need more."""
SPREAD = 2.5
"""A weighted sum this far above the midpoint scores 0.73."""


class Weights(msgspec.Struct, frozen=True):
    midpoint: float
    """The weighted sum that scores 0.5."""
    weights: dict[str, float]


WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS = msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[str, Weights])


@dataclass(frozen=True, slots=True)
class Hit:
    key: str
    score: float
    shares: dict[str, float] | None = None
    """Each signal's part of the score."""
    evidence: float = 0.0
    """How sure it is that it bears on the query at all. A score only compares it with others."""

    def blended(self, own_weight: float, signal: str, share: float) -> "Hit":
        score = round(own_weight * self.score + share, 4)
        if self.shares is None:
            return Hit(self.key, score, None, self.evidence)
        shares = {name: round(own_weight * value, 4) for name, value in self.shares.items()}
        return Hit(self.key, score, shares | {signal: round(share, 4)}, self.evidence)


@dataclass(frozen=True)
class Measured:
    """A shortlist, with a line of values for each signal."""

    shortlist: Shortlist
    names: list[str]
    values: Floats
    evidence: Floats
    """For every row of the table."""

    @property
    def keys(self) -> list[str]:
        keys = self.shortlist.scan.table.keys
        return [keys[row] for row in self.shortlist.rows.tolist()]

    def best(self, weights: Weights, count: int, *, explain: bool = False) -> list[Hit]:
        factors = np.array([weights.weights[name] for name in self.names])
        sums = factors @ self.values
        scores = (1 / (1 + np.exp((weights.midpoint - sums) / SPREAD))).round(4)
        places = highest(scores, np.arange(len(scores)), count)
        scan, rows = self.shortlist.scan, self.shortlist.rows[places]
        keys, moments = [scan.table.keys[row] for row in rows.tolist()], scan.columns["moment"][rows].tolist()
        # Ties go to the newer, and never to the order of loading.
        ranked = sorted(zip(scores[places].tolist(), moments, keys, places.tolist(), strict=True))

        evidence = self.evidence[self.shortlist.rows].tolist()

        def shares(place: int) -> dict[str, float]:
            parts = (factors * self.values[:, place] * scores[place] / sums[place]).round(4).tolist()
            return {name: part for name, part in zip(self.names, parts, strict=True) if part}

        return [
            Hit(key, score, shares(place) if explain else None, evidence[place])
            for score, _, key, place in ranked[: -count - 1 : -1]
        ]


def _measure(signals: Sequence[Callable[[Any], Any]], shortlist: Shortlist, evidence: Floats) -> Measured:
    names = [signal.__name__ for signal in signals]
    values = np.empty((len(signals), len(shortlist.rows)), np.float32)
    for line, signal in enumerate(signals if len(shortlist.rows) else ()):
        values[line] = signal(shortlist)
    return Measured(shortlist, names, values, evidence)


def _gate(query: Query) -> float:
    """A question about oneself is for memory to answer. Advice, or a bare topic, may be. Most requests are not."""
    if query.asks >= {"personal", "anything"} and not query.periods:  # "What do you know about me?"
        return FLOOR
    if query.speakers or query.asks & {"personal", "assistant", "either_side"}:
        return GATES["personal"]
    # The cues are English, so a query in another language may be of any kind.
    is_open = "advice" in query.asks or len(query.text.split()) <= 2 or is_foreign(query.text)
    return GATES["topic" if is_open else "other"]


class Ranking:
    def __init__(self, index: Index, query: Query, viewer: Viewer, clock: datetime) -> None:
        self._memories = Scan(index.memories, query, viewer)
        self._messages = Scan(index.messages, query, viewer)
        self._index, self._clock, self._gate = index, clock, _gate(query)
        sources = index.source_rows()
        self._sources: Rows = sources * (self._memories.visible & self._messages.visible[sources])
        self._outdated = np.zeros(index.messages.columns.length, bool)
        columns = index.memories.columns
        self._outdated[self._sources[columns["withdrawn"]]] = True
        if "history" not in query.asks:
            self._outdated[self._sources[columns["superseded"]]] = True

    def add_meaning(self, meaning: Meaning | None) -> None:
        if meaning:
            self._memories.add_meaning(meaning)
            self._messages.add_meaning(meaning)

    @cached_property
    def _on_topic(self) -> bool:
        return bool(max(self._memories.evidence.max(), self._messages.evidence.max()) >= self._gate)

    def _by_message(self, of_memories: Floats) -> Floats:
        best = np.zeros(self._messages.columns.length, np.float32)
        np.maximum.at(best, self._sources, of_memories)
        best[0] = 0
        return best

    def memories(self, passing: Mask, count: int = 0, keep: Callable[[str], bool] | None = None) -> Measured:
        """`keep` is a costly filter, which is asked about the best rows only."""
        scan = self._memories
        floor = FLOOR_BESIDE_A_MATCH if scan.evidence.max() >= MATCH else FLOOR
        relevant = (scan.evidence >= floor) & self._on_topic & passing
        rows = scan.shortlist(memory_signals.rough_score(scan), relevant, max(count, SHORTLIST["memories"]), keep)
        strengths = self._index.memories.strengths(rows, self._clock)
        shortlist = memory_signals.MemoryShortlist(scan, rows, self._messages, self._sources[rows], strengths)
        return _measure(memory_signals.MEMORY_SIGNALS, shortlist, scan.evidence)

    def messages(self, passing: Mask, count: int = 0) -> Measured:
        scan, facts = self._messages, self._memories
        cosine, coverage = self._by_message(facts.cosine), self._by_message(facts.coverage)
        evidence = np.maximum(scan.evidence, self._by_message(facts.evidence))
        # "Since March" is relevant through the question before it.
        before = scan.columns["before"]
        answering = (scan.columns["asking"][before] > 0) & (evidence[before] >= self._gate)
        relevant = ((evidence >= FLOOR) | answering) & scan.visible & self._on_topic & passing
        rows = scan.shortlist(message_signals.rough_score(scan, cosine), relevant, max(count, SHORTLIST["messages"]))
        shortlist = message_signals.MessageShortlist(scan, rows, cosine, coverage, self._outdated)
        return _measure(
            message_signals.MESSAGE_SIGNALS,
            shortlist,
            np.where(answering, np.maximum(evidence, evidence[before]), evidence),
        )
