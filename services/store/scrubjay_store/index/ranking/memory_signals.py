"""What ranks a memory, beside the shared signals."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from scrubjay_store.index.columns import Rows
from scrubjay_store.index.ranking.scan import Scan
from scrubjay_store.index.ranking.signals import CLOSE, NOTHING, SHARED, Shortlist, Values

USUAL_IMPORTANCE = 0.6
WEAK = 0.3
"""Of the best match's evidence."""


@dataclass
class MemoryShortlist(Shortlist):
    messages: Scan
    sources: Rows
    """Each one's message."""
    strengths: Values


def rough_score(scan: Scan) -> Values:
    """Good enough to draw the shortlist."""
    score = 3 * scan.cosine + 2 * scan.bm25 + 0.3 * scan.columns["importance"]
    if scan.query.speakers:
        score += 0.6 * scan.by_named_speaker
    if scan.query.periods:
        score += np.maximum(scan.said_then, scan.about_then)
    return score


def keywords(of: MemoryShortlist) -> Values:
    return of.scan.bm25[of.rows]


def coverage(of: MemoryShortlist) -> Values:
    """Its words and its predicate's ("job" for `works_as`) cover the query."""
    return of.scan.coverage[of.rows]


def message_meaning(of: MemoryShortlist) -> Values:
    """A clause may be about the query only through the rest of its message."""
    return np.where(of.sources, of.messages.cosine[of.sources], of.scan.cosine[of.rows])


def message_keywords(of: MemoryShortlist) -> Values:
    return np.where(of.sources, of.messages.bm25[of.sources], of.scan.bm25[of.rows])


def own(of: MemoryShortlist) -> Values:
    """Is a fair match and the speaker's own, when they ask about themselves and a close match is somebody else's."""
    if not of.scan.query.is_about_oneself:
        return NOTHING
    share = of.scan.evidence[of.rows] / of.scan.evidence.max()
    return np.clip((share - WEAK) / WEAK, 0, 1) * ~of["of_another"] * (share[of["of_another"]] >= CLOSE).any()


def taste(of: MemoryShortlist) -> Values:
    """A preference, when the query asks for advice or about likes."""
    return of["preference"] * (of.asks("advice") or of.asks("taste"))


def restriction(of: MemoryShortlist) -> Values:
    """What someone avoids or insists on, when the query asks for advice that it bears on."""
    return of["restriction"] * of.asks("advice") * of.scan.evidence[of.rows] / of.scan.evidence.max()


def lasting(of: MemoryShortlist) -> Values:
    """Advice turns on how things are, more than on what once happened."""
    return (1 - of["past"]) * of.asks("advice")


def importance(of: MemoryShortlist) -> Values:
    """One that a caller set says five times as much as a rule's."""
    return USUAL_IMPORTANCE + (of["importance"] - USUAL_IMPORTANCE) * np.where(of["pinned"], 1, 0.2)


def strength(of: MemoryShortlist) -> Values:
    return of.strengths


MEMORY_SIGNALS: tuple[Callable[[MemoryShortlist], Values], ...] = (
    *SHARED,
    keywords,
    coverage,
    message_meaning,
    message_keywords,
    own,
    taste,
    restriction,
    lasting,
    importance,
    strength,
)
