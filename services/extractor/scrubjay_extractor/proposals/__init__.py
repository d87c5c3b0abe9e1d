"""From parsed sentences to candidates and retractions."""
