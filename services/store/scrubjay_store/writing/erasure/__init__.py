"""Deleting memories, messages, conversations and users, so that nothing brings them back."""
