"""The entities that a clause names, and the relations between them."""
