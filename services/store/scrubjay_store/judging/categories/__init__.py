"""Tells which sensitive categories a sentence touches (docs/categories.md)."""

from scrubjay_store.judging.categories.categories import Categories, as_read
from scrubjay_store.judging.categories.heads import NAMES
from scrubjay_store.judging.categories.own import OwnCategory

__all__ = ["NAMES", "Categories", "OwnCategory", "as_read"]
