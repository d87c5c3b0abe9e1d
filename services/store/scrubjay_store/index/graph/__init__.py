"""Entities, relations and links, derived from a user's memories and manual edges."""
