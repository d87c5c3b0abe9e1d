"""What ranks a message, beside the shared signals: the turns around it, its facts, and how it speaks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scrubjay_store.embedding import Meaning
from scrubjay_store.recall.columns import Floats, Mask, Rows
from scrubjay_store.recall.scan import Scan, rarity
from scrubjay_store.recall.signals import SHARED, Shortlist, Values, by_vectors

REACH = 5
"""Turns on either side that count as near."""
_DISTANCE = np.abs(np.arange(-REACH, REACH + 1))[:, None]
_FALLOFF = (0.8 ** (_DISTANCE - 1.0) * (_DISTANCE > 0)).astype(np.float32)


@dataclass
class MessageShortlist(Shortlist):
    fact_cosine: Floats
    """For every row of the table, the best of its facts."""
    fact_coverage: Floats
    outdated: Mask

    @cached_property
    def window(self) -> Rows:
        """A line for each step from `REACH` turns before to as many after."""
        before, after = self.scan.columns["before"], self.scan.columns["after"]
        lines = [self.rows]
        for _ in range(REACH):
            lines = [before[lines[0]], *lines, after[lines[-1]]]
        return np.array(lines)

    @cached_property
    def cosines(self) -> Values:
        return self.scan.cosine[self.window]

    @cached_property
    def counts(self) -> Values:
        return self.scan.counts[self.window]

    @cached_property
    def same_speaker(self) -> Values:
        speakers, assistants = self.scan.columns["speaker"][self.window], self.scan.columns["assistant"][self.window]
        return np.asarray((speakers == speakers[REACH]) & (assistants == assistants[REACH]))

    @cached_property
    def questions(self) -> Values:
        """How far each turn before is a question that this one answers. People answer in several short turns."""
        asks = self.scan.columns["asking"][self.window[:REACH]] > 0
        others = ~self.same_speaker[:REACH]
        since = np.cumsum(others[::-1], axis=0)[::-1]
        return np.asarray((asks & others) * _FALLOFF[:REACH] / np.maximum(since, 1))

    @cached_property
    def previous_vectors(self) -> Floats:
        return self.scan.table.vectors_at(self.window[REACH - 1])

    @cached_property
    def by_user(self) -> Values:
        return ~self["assistant"]


def rough_score(scan: Scan, fact_cosine: Floats) -> Values:
    """Good enough to draw the shortlist."""
    match = 3 * np.maximum(scan.cosine, fact_cosine) + scan.bm25 / (scan.bm25.max() + 0.1)
    before, after = scan.columns["before"], scan.columns["after"]
    earlier = match[before]
    score = match + 0.5 * np.maximum(np.maximum(earlier, earlier[before]), np.maximum(match[after], match))
    score += scan.columns["assistant"] == ("assistant" in scan.query.asks)
    if scan.query.speakers:
        score += 0.7 * scan.by_named_speaker
    if scan.query.periods:
        score += 1.5 * np.maximum(scan.said_then, scan.about_then)
    return np.asarray(score)


def fact_meaning(of: MessageShortlist) -> Values:
    """A fact said in passing is lost in its message's vector."""
    return np.maximum(of.fact_cosine[of.rows], of.cosines[REACH])


def fact_keywords(of: MessageShortlist) -> Values:
    return of.fact_coverage[of.rows]


@by_vectors
def exchange_meaning(of: MessageShortlist, query: Meaning) -> Values:
    """It and the turns beside it, read as one."""
    at, steps = of.scan.table.vectors_at, of.window[[REACH - 1, REACH - 2, REACH + 1]]
    centre = 0.7 * of.centre
    exchange = of.vectors + 0.6 * of.previous_vectors + 0.4 * at(steps[1]) + 0.3 * at(steps[2])
    exchange -= np.outer(1 + np.array([0.6, 0.4, 0.3], np.float32) @ (steps > 0), centre)
    asked = query.whole - centre
    lengths = np.sqrt(np.vecdot(exchange, exchange) * (asked @ asked))
    return np.asarray(np.maximum(exchange @ asked, 0) / (lengths + 1e-6))


@by_vectors
def news(of: MessageShortlist, _: Meaning) -> Values:
    """Says something else than the turn before did."""
    return np.asarray(np.minimum(1 - np.vecdot(of.vectors, of.previous_vectors), 1))


def question_meaning(of: MessageShortlist) -> Values:
    return np.asarray((of.questions * of.cosines[:REACH]).max(axis=0))


def question_keywords(of: MessageShortlist) -> Values:
    """The terms that it lacks are in the question that it answers."""
    lent = (of.counts[:REACH] > 0) & (of.counts[REACH] == 0)
    return np.asarray((of.questions * (lent @ of.scan.term_weights)).max(axis=0))


def lead_up_keywords(of: MessageShortlist) -> Values:
    return np.asarray(of.counts[REACH - 2 : REACH + 1].any(axis=0) @ of.scan.term_weights)


def nearby_keywords(of: MessageShortlist) -> Values:
    return np.asarray(of.counts.any(axis=0) @ of.scan.term_weights)


def nearby_meaning(of: MessageShortlist) -> Values:
    return np.asarray(of.cosines.max(axis=0))


def own_turns_meaning(of: MessageShortlist) -> Values:
    return np.asarray((of.cosines * of.same_speaker * _FALLOFF).max(axis=0))


def reply_meaning(of: MessageShortlist) -> Values:
    """A reply often names what it replies to."""
    return np.asarray((of.cosines * ~of.same_speaker * _FALLOFF)[REACH + 1 :].max(axis=0))


def first_mention(of: MessageShortlist) -> Values:
    """It brings the terms up, where later turns only echo them."""
    return np.asarray(((of.counts[REACH] > 0) & ~of.counts[:REACH].any(axis=0)) @ of.scan.term_weights)


def conversation_keywords(of: MessageShortlist) -> Values:
    """BM25 of its whole conversation."""
    scan, conversations = of.scan, of.scan.columns["conversation"]
    lengths = np.bincount(conversations, scan.columns["length"] * scan.visible)
    count, terms = np.count_nonzero(lengths), len(scan.hits.words)
    cells = conversations[scan.hits.rows] * terms + scan.hits.terms
    counts = np.bincount(cells, scan.hits.counts, len(lengths) * terms).reshape(len(lengths), terms)
    damping = 0.5 + 0.5 * lengths * count / max(lengths.sum(), 1)
    scores = counts / (counts + damping[:, None]) @ rarity(np.count_nonzero(counts, axis=0), count) * scan.known_share
    return np.asarray(scores[of["conversation"]] / (scores.max() + 0.1))


def asked_role(of: MessageShortlist) -> Values:
    """The user's turn, or the assistant's if the query asks what it said."""
    return np.asarray(of["assistant"] == of.asks("assistant"))


def telling(of: MessageShortlist) -> Values:
    return 1 - of["asking"]


def own_story(of: MessageShortlist) -> Values:
    return np.asarray((of["first_person"] + of["past"]) / 2 * of.by_user)


def event(of: MessageShortlist) -> Values:
    """Tells of another day than its own."""
    return np.asarray((of["about_first"] != of["day"]) & of.by_user)


def dated(of: MessageShortlist) -> Values:
    """Has a time word, when the query names a date."""
    return of["timed"] * bool(of.scan.query.periods)


def opening(of: MessageShortlist) -> Values:
    """News comes early in a conversation."""
    return 2 / (2 + of["number"])


def current(of: MessageShortlist) -> Values:
    return ~of.outdated[of.rows]


MESSAGE_SIGNALS: tuple[Callable[[MessageShortlist], Values], ...] = (
    *SHARED,
    fact_meaning,
    fact_keywords,
    exchange_meaning,
    news,
    question_meaning,
    question_keywords,
    lead_up_keywords,
    nearby_keywords,
    nearby_meaning,
    own_turns_meaning,
    reply_meaning,
    first_mention,
    conversation_keywords,
    asked_role,
    telling,
    own_story,
    event,
    dated,
    opening,
    current,
)
