"""Scores an index's rows for a query."""
