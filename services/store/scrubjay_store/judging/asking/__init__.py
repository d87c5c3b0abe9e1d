"""Finds what a user asks of the memory itself: not to remember, to forget, or to remember again."""

from scrubjay_store.judging.asking.asks import Ask, asks_in, may_ask
from scrubjay_store.judging.asking.clauses import only_categories

__all__ = ["Ask", "asks_in", "may_ask", "only_categories"]
