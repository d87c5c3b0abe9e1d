"""Search, the context block, lists and the graph."""
