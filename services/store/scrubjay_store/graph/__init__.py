"""Entities, relations and links, derived from a user's memories and ties."""

from scrubjay_store.graph.entity_graph import EntityGraph

__all__ = ["EntityGraph"]
