"""Search and the context block, over each user's in-memory index."""
