"""Words, word lists, numbers and dates: what every later step is built on."""
