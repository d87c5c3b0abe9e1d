"""Each route authenticates, validates, makes one call to the store, and shapes the reply."""
