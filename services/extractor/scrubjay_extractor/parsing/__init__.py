"""Gives each word its tag, lemma and place in the tree. The only package that touches spaCy."""
