"""One spelling for the many ways to write the same words."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from scrubjay.english.numbers import number
from scrubjay.english.stemming import stem_all
from scrubjay_extractor.text.lexicon import groups, phrases, word_set
from scrubjay_extractor.text.values import clock
from scrubjay_extractor.text.vocabulary import LANGUAGES, NEGATIONS
from scrubjay_extractor.text.words import Word, lows

_SYNONYMS = groups("spelling", "synonyms")
_ALTERNATIVES = groups("spelling", "alternatives")
_FILLERS = word_set("fillers") | NEGATIONS
_PADDING = phrases("padding")
_RESERVED = str.maketrans("-|*?[]", "      ")
"""Hyphens come and go; the others mean something in a slot or a pattern."""
_NO_PATTERN = str.maketrans("*?[", "∗？［")


@lru_cache(maxsize=8192)
def word_key(word: str) -> str:
    """A word as a slot holds it. Erasure markers are digests of slots, so the result must not change."""
    if value := clock(word) or number(word):
        return value
    word = _SYNONYMS.get(word, word)
    word = "".join(letter for letter in unicodedata.normalize("NFKD", word) if not unicodedata.combining(letter))
    return " ".join(stem_all([word.translate(_RESERVED)]))


def essential(words: Sequence[Word]) -> list[Word]:
    """Without articles, intensifiers and "these days", none of which changes a claim."""
    texts, kept, at = lows(words), [], 0
    while at < len(words):
        word = words[at]
        length = _PADDING.at(texts, at) if word.low in _PADDING.first_words and not word.label else 0
        if not length and not word.is_mark and (word.low not in _FILLERS or _only_looks_like_filler(words, at)):
            kept.append(word)
        at += length or 1
    return kept


def _only_looks_like_filler(words: Sequence[Word], at: int) -> bool:
    """ "Plan A", "in May", and "big dogs" as against "a big fan"."""
    word = words[at]
    is_sorting = word.low in ("big", "huge") and any(
        following.tag == "NNS" and following.low != "fans" for following in words[at + 1 : at + 2]
    )
    return bool(word.label) or (at > 0 and word.text == "A") or (word.low == "may" and word.tag != "MD") or is_sorting


def key(words: Iterable[Word]) -> str:
    lemmas = [word.lemma or word.low for word in words if word.low != "'s"]
    whole = " ".join(lemmas)
    return word_key(whole) if whole in _SYNONYMS else " ".join(map(word_key, lemmas))


def text_key(text: str) -> str:
    """For words that no rule has read: only the same words are the same claim."""
    return " ".join(text.casefold().translate(_NO_PATTERN).split()).rstrip(".!。")


def spelling(words: Iterable[Word]) -> str:
    """The key of a person's name, which is not stemmed: Ann is not Anne."""
    return " ".join(part for word in words for part in word.low.translate(_RESERVED).split())


def alternative(word: Word) -> str:
    """The choice that a word settles: "window" and "aisle" both settle "seat"."""
    return "language" if word.low in LANGUAGES else _ALTERNATIVES.get(word.low, "")
