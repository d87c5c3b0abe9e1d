"""The user's circumstances, for a request that bears on their life but names none of them.

"What shall I make for the party?" has no word of the oven that broke or the niece who is coming, so a search passes
them over. An assistant that reads a few such lines can tell which matter.
"""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice

from scrubjay.english.signs import is_about_own_affairs
from scrubjay_store.index.columns import best_first
from scrubjay_store.index.ranking.rank import MATCH
from scrubjay_store.reading.context.offers import Offer, Offers
from scrubjay_store.reading.finder import Recalled

MOST = 8
# Cosines: what the nearest memory needs, if the request is about the user's own affairs or else, and what each needs.
NEAREST_IF_OWN, NEAREST, LEAST = 0.18, 0.27, 0.1


def background(found: Recalled, users: Sequence[Offers]) -> Iterator[Offer]:
    """The current memories that are nearest in meaning."""
    query, meaning, options = found.query, found.meaning, found.finders[0].options
    # With `min_score`, the caller has asked for good matches only.
    if not query or not meaning or options.min_score or query.is_about_a_time or _is_answered(found):
        return
    near = []
    for offers in users:
        trust = offers.user.trust
        table = trust.finder.cached.index.memories
        cosines = table.cosines(meaning.whole) - meaning.noise
        eligible = trust.current_memories & ~table.columns["command"] & (cosines >= LEAST)
        for row in islice(best_first(cosines, eligible, table.keys.__getitem__), MOST):
            near.append((float(cosines[row]), offers, trust.finder.cached.memory_at(row)))
    near = nlargest(min(MOST, options.top_k or MOST), near, key=lambda one: one[0])
    is_own = "advice" in query.asks or is_about_own_affairs(query.text)
    if near and near[0][0] >= (NEAREST_IF_OWN if is_own else NEAREST):
        yield from (offers.of_memory(m) for _, offers, m in near if offers.user.trust.state(m) == "current")


def _is_answered(found: Recalled) -> bool:
    """A question of fact that the search has matched needs nothing more."""
    asks = found.query.asks if found.query else frozenset()
    is_of_fact = "advice" not in asks and not asks.isdisjoint(("personal", "history", "when", "amount", "name"))
    return is_of_fact and any(hit.evidence >= MATCH for _, hit in (*found.memories, *found.messages))
