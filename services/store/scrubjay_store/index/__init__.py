"""Each recently used user, held in memory and laid out for searching."""
