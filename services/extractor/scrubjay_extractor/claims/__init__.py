"""From a clause to its claim, and to the position by which the store compares it."""
