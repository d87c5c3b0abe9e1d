"""Which statements bear on which, and what the judge makes of each pair."""
