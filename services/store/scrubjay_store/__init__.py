"""Keeps, consolidates and recalls memories."""
