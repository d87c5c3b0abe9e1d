"""Cuts an introduction into its statements: "im priya, 34, data engineer at Northwind"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from scrubjay.english.numbers import number
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    FIRST_PERSON,
    LISTENER,
    NEGATIONS,
    OCCUPATIONS,
    PREPOSITIONS,
    ROLES,
    WHAT_ONE_IS,
)
from scrubjay_extractor.text.words import Word, low_at, lows, place_of, supplied

_LONGEST_DESCRIPTION = 4
_AGE = re.compile(r"[1-9]\d(?:m|f|yo|y/o)")
_CLAUSE_WORDS = FIRST_PERSON | AUXILIARIES | NEGATIONS | LISTENER


def introduced(words: list[Word], *, may_be_bare: bool) -> Iterator[list[Word]]:
    """Any other sentence comes back whole. `may_be_bare`: nobody else is spoken of, so it needs no "I am"."""
    texts = lows(words)
    opening = phrases("introduction").at(texts)
    if texts[:2] == ["it", "is"] and low_at(words, 3) == "," and _is_age(texts[4:5]):
        words, texts, opening = [*supplied("I am"), *words[2:]], ["i", "am", *texts[2:]], 2
    commas = [at for at, text in enumerate(texts) if text == ","]
    items = [(comma + 1 + (low_at(words, comma + 1) == "and"), end) for comma, end in pairwise([*commas, len(texts)])]
    described = [start for start, end in items if _describes(texts[start:end])]
    first = words[opening : commas[0]] if described else []
    is_name = 0 < len(first) <= 2 and (PREPOSITIONS | _CLAUSE_WORDS).isdisjoint(lows(first))
    has_age = any(_is_age(texts[start:end]) for start, end in [(opening, opening + len(first)), *items])
    is_listing = has_age and not all(number(texts[start]) for start in described)
    if not (is_name or _describes(lows(first))) or not (opening or (is_listing and may_be_bare)):
        yield words
        return
    if is_listing and len(first) == 1 and not _describes(lows(first)) and not first[0].low.endswith(("ed", "ing")):
        first[0].text, first[0].label = first[0].text.title(), "person"
    places = [start for start, end in items[-1:] if is_listing and end == start + 1 and words[start].text.istitle()]
    places = [start for start in places if start not in described and not words[start - 2].label]
    for start, end in pairwise([0, *described, *places, len(words) + 1]):
        said = words[start : end - 1 - (low_at(words, end - 1) == "and")]
        yield [*supplied("I live in"), *said] if start in places else said if opening and not start else _i_am(said)


def _i_am(words: list[Word]) -> list[Word]:
    texts = lows(words)
    noun = low_at(words, place_of(PREPOSITIONS, texts, len(texts)) - 1)
    lacks_article = (noun in OCCUPATIONS or noun in ROLES) and texts[0] not in ("a", "an")
    article = ("an" if texts[0][0] in "aeio" else "a") if lacks_article else ""
    return [*supplied(f"I am {article}"), *words]


def _is_age(texts: list[str]) -> bool:
    is_number = bool(texts) and bool(number(texts[0])) and len(number(texts[0])) == 2
    return (is_number and texts[1:] in ([], ["years", "old"])) or bool(_AGE.fullmatch(" ".join(texts)))


def _describes(texts: list[str]) -> bool:
    if not texts or not _CLAUSE_WORDS.isdisjoint(texts[:_LONGEST_DESCRIPTION]):
        return False
    head = texts[: place_of(PREPOSITIONS | {"and"}, texts, len(texts))]
    is_what = 0 < len(head) <= _LONGEST_DESCRIPTION and head[-1] in WHAT_ONE_IS and head[0] not in ("the", "or", "like")
    return is_what or _is_age(texts) or bool(phrases("whereabouts").at(texts))
