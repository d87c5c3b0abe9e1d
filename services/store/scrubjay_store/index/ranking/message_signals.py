"""What ranks a message, beside the shared signals: the turns around it, its facts, and how it speaks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from scrubjay_store.adapters.embedding import Meaning
from scrubjay_store.index.columns import Floats, Mask, Rows
from scrubjay_store.index.ranking.scan import Scan, rarity
from scrubjay_store.index.ranking.signals import ANSWERED_BY, SHARED, Shortlist, Values, by_vectors

REACH = 5
"""Turns on either side that count as near."""
USUAL_NEWS = 0.6
SUBSTANTIAL_TERMS = 5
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
    def held(self) -> Values:
        """Whether each turn of the window holds each term."""
        return self.scan.holds.take(self.window, axis=0)

    @cached_property
    def same_speaker(self) -> Values:
        speakers, assistants = self.scan.columns["speaker"][self.window], self.scan.columns["assistant"][self.window]
        return (speakers == speakers[REACH]) & (assistants == assistants[REACH])

    @cached_property
    def questions(self) -> Values:
        """How far each turn before is a question that this one answers. People answer in several short turns."""
        asks = self.scan.columns["asking"][self.window[:REACH]] > 0
        others = ~self.same_speaker[:REACH]
        since = others[::-1].cumsum(axis=0)[::-1]
        return (asks & others) * _FALLOFF[:REACH] / np.maximum(since, 1)

    @cached_property
    def by_user(self) -> Values:
        return ~self["assistant"]


def rough_score(scan: Scan, fact_cosine: Floats) -> Values:
    """Good enough to draw the shortlist."""
    match = 3 * np.maximum(scan.cosine, fact_cosine) + scan.bm25 / (scan.bm25.max() + 0.1)
    before, after = scan.columns["before"], scan.columns["after"]
    earlier = match[before]
    score = match + 0.5 * np.maximum(np.maximum(earlier, earlier[before]), np.maximum(match[after], match))
    score += 0.5 * (scan.columns["first_person"] - scan.columns["asking"])
    if "either_side" not in scan.query.asks:
        score += scan.columns["assistant"] == ("assistant" in scan.query.asks)
    for kind in scan.query.asks.intersection(ANSWERED_BY):
        score += 0.7 * scan.columns[ANSWERED_BY[kind]]
    if scan.query.speakers:
        score += 0.7 * scan.by_named_speaker
    if scan.query.periods:
        score += 1.5 * np.maximum(scan.said_then, scan.about_then)
    return score


def keywords(of: MessageShortlist) -> Values:
    """BM25 beside the best row's, since a long query matches no row in full."""
    return of.scan.bm25[of.rows] / (of.scan.bm25.max() + 0.1)


def phrase(of: MessageShortlist) -> Values:
    """Holds two of the query's terms side by side, as the query does."""
    found = np.zeros(len(of.rows), np.float32)
    known = [term for term in of.scan.query.terms if term in of.scan.hits.words]
    pairs = [f" {one} {other} " for one, other in pairwise(known)]
    for place in (of.holds.sum(axis=1) > 1).nonzero()[0].tolist():
        found[place] = min(sum(map(of.scan.table.wordings[of.rows[place]].__contains__, pairs)), 2) / 2
    return found


def fact_meaning(of: MessageShortlist) -> Values:
    """A fact said in passing is lost in its message's vector."""
    return np.maximum(of.fact_cosine[of.rows], of.cosines[REACH])


def fact_keywords(of: MessageShortlist) -> Values:
    return of.fact_coverage[of.rows]


@by_vectors
def news(of: MessageShortlist, _: Meaning) -> Values:
    """Is no mere echo of what the other side just said."""
    previous = of.scan.table.vectors_at(of.window[REACH - 1])
    replies = (of.window[REACH - 1] > 0) & ~of.same_speaker[REACH - 1]
    return np.where(replies, np.minimum(1 - np.vecdot(of.vectors, previous), 1), USUAL_NEWS)


def question_meaning(of: MessageShortlist) -> Values:
    return (of.questions * of.cosines[:REACH]).max(axis=0)


def question_keywords(of: MessageShortlist) -> Values:
    """The terms that it lacks are in the question that it answers."""
    lent = of.held[:REACH] & ~of.holds
    return (of.questions * (lent @ of.scan.term_weights)).max(axis=0)


def lead_up_keywords(of: MessageShortlist) -> Values:
    return of.held[REACH - 2 : REACH + 1].any(axis=0) @ of.scan.term_weights


def nearby_keywords(of: MessageShortlist) -> Values:
    return of.held.any(axis=0) @ of.scan.term_weights


def nearby_meaning(of: MessageShortlist) -> Values:
    return of.cosines.max(axis=0)


def own_turns_meaning(of: MessageShortlist) -> Values:
    return (of.cosines * of.same_speaker * _FALLOFF).max(axis=0)


def reply_meaning(of: MessageShortlist) -> Values:
    """A reply often names what it replies to."""
    return (of.cosines * ~of.same_speaker * _FALLOFF)[REACH + 1 :].max(axis=0)


def first_mention(of: MessageShortlist) -> Values:
    """It brings the terms up, where later turns only echo them."""
    return (of.holds & ~of.held[:REACH].any(axis=0)) @ of.scan.term_weights


def conversation_keywords(of: MessageShortlist) -> Values:
    """BM25 of its whole conversation."""
    scan, conversations = of.scan, of.scan.columns["conversation"]
    lengths = np.bincount(conversations, scan.columns["length"] * scan.visible)
    count, terms = int(np.count_nonzero(lengths)), len(scan.hits.words)
    cells = conversations[scan.hits.rows] * terms + scan.hits.terms
    counts = np.bincount(cells, scan.hits.counts, len(lengths) * terms).reshape(len(lengths), terms)
    damping = 0.5 + 0.5 * lengths * count / max(lengths.sum(), 1)
    scores = counts / (counts + damping[:, None]) @ rarity((counts > 0).sum(axis=0), count) * scan.known_share
    return scores[of["conversation"]] / (scores.max() + 0.1)


def asked_role(of: MessageShortlist) -> Values:
    """The user's turn, or the assistant's if the query asks what it said, or in words that only it used."""
    if of.asks("assistant"):
        return of["assistant"]
    if of.asks("either_side"):
        return np.ones(1)
    hits = of.scan.hits
    by_user = np.bincount(hits.terms, ~of.scan.columns["assistant"][hits.rows], len(hits.words))
    return np.maximum(of.by_user, of.holds @ (of.scan.term_weights * (by_user == 0)))


def telling(of: MessageShortlist) -> Values:
    return 1 - of["asking"]


def first_person(of: MessageShortlist) -> Values:
    return of["first_person"] * of.by_user


def substance(of: MessageShortlist) -> Values:
    """ "Haha, yes" beside a match is no result."""
    return np.minimum(of["length"] / SUBSTANTIAL_TERMS, 1)


def event(of: MessageShortlist) -> Values:
    """Tells of another day than its own."""
    return (of["about_first"] != of["day"]) & of.by_user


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
    keywords,
    phrase,
    fact_meaning,
    fact_keywords,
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
    first_person,
    substance,
    event,
    dated,
    opening,
    current,
)
