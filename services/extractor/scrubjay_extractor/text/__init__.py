"""Words, word lists and keys: what every later step is built on."""
