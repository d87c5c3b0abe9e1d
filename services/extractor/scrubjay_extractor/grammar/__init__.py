"""From a parsed sentence to self-contained clauses."""
