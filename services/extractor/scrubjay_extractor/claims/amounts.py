"""Counts, measures and times of day, which change while the claim stays; not the numbers that name things."""

from scrubjay.english.numbers import number
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import UNITS
from scrubjay_extractor.text.words import Word, low_at, lows

_COUNTS = frozenset({"one", "1", "once", "twice"})
_MEASURED = frozenset({"size", "version", "port", "number"})


def amounts(meaning: Meaning) -> list[Word]:
    return [word for at, word in enumerate(meaning.object) if _is_amount(meaning, at)]


def _is_amount(meaning: Meaning, at: int) -> bool:
    words, text = meaning.object, meaning.object[at].low
    following = words[at + 1 : at + 3]
    if "old" in lows(following) or text.endswith("old"):
        return False  # a 3 year old son is not a 7 year old one
    if kind_of(text) != "number":
        is_one_of_many = meaning.predicate.name == "has" and low_at(meaning.clause.rest, 0) in ("a", "an")
        return kind_of(text) == "time" and not is_one_of_many  # a call at 3pm is not the call at 5pm
    if not meaning.subject.is_speaker:
        return True
    follows_noun = at > 0 and words[at - 1].is_noun and words[at - 1].low not in _MEASURED
    if follows_noun and text.isdigit() and "times" not in lows(following):
        return False  # "route 5"
    counts = text in _COUNTS or any(word.tag == "NNS" or word.low in UNITS for word in following)
    has_unit = text.endswith("k") or not text.isalnum() or not (text.isalpha() or number(text))
    stands_alone = (
        meaning.predicate.name == "be"
        or low_at(words, at - 1) in ("at", "size")
        or (at == 0 and low_at(words, 1) in ("", "in", "a", "per", "for"))
    )
    return counts or has_unit or stands_alone
