"""Turns messages into candidate memories, by rules."""
