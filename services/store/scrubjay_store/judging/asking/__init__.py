"""Finds what a user asks of the memory itself: not to remember, to forget, or to remember again."""

from scrubjay_store.judging.asking.asks import Ask, asks_in, is_off_record_after
from scrubjay_store.judging.asking.clauses import only_categories
from scrubjay_store.judging.asking.grammar import compile_forms

__all__ = ["Ask", "asks_in", "compile_forms", "is_off_record_after", "only_categories"]
