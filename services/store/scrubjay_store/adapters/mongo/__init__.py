"""All that knows MongoDB's query language."""
