"""Cuts an introduction into its statements: "im priya, 34, data engineer at Northwind"."""

from collections.abc import Iterator
from itertools import pairwise

from scrubjay.english.numbers import number
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import AUXILIARIES, FIRST_PERSON, LISTENER, NEGATIONS, PREPOSITIONS, WHAT_ONE_IS
from scrubjay_extractor.text.words import Word, low_at, lows, place_of, supplied

_LONGEST_DESCRIPTION = 4


def introduced(words: list[Word]) -> Iterator[list[Word]]:
    """Any other sentence comes back whole."""
    texts = lows(words)
    opening, start, subject = phrases("introduction").at(texts), 0, list[Word]()
    commas = [at for at, text in enumerate(texts) if text == ","]
    if opening and commas and _is_plain(texts[opening : commas[0]]):
        for comma, end in pairwise([*commas, len(texts)]):
            item = comma + 1 + (low_at(words, comma + 1) == "and")
            if _describes(texts[item:end]):
                yield [*subject, *words[start:comma]]
                start, subject = item, supplied("I am")
    yield [*subject, *words[start:]]


def _is_plain(texts: list[str]) -> bool:
    """A name, an age or a job, after which a comma cannot be going on with a list of something else."""
    return _describes(texts) or (0 < len(texts) <= 2 and (PREPOSITIONS | NEGATIONS).isdisjoint(texts))


def _describes(texts: list[str]) -> bool:
    if not texts or not (FIRST_PERSON | AUXILIARIES | NEGATIONS | LISTENER).isdisjoint(texts[:_LONGEST_DESCRIPTION]):
        return False
    if number(texts[0]):
        return texts[1:] in ([], ["years", "old"])
    head = texts[: place_of(PREPOSITIONS | {"and"}, texts, len(texts))]
    is_what = 0 < len(head) <= _LONGEST_DESCRIPTION and head[-1] in WHAT_ONE_IS and head[0] not in ("the", "or", "like")
    return is_what or bool(phrases("whereabouts").at(texts))
