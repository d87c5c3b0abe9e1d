"""Clauses that make no sense out of their conversation."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.rules.sentiment import is_feeling
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import EMPTY_WORDS, FAVOURITE, LISTENER, STAND_INS
from scrubjay_extractor.text.words import Word, lows


def is_unresolved(meaning: Meaning) -> bool:
    """It leans on words that it does not contain, or addresses the listener."""
    clause = meaning.clause
    texts = lows(clause.words)
    if clause.verb.tag == "MD" and len(clause.rest) < 3:
        return True
    if (meaning.subject.kind == "unknown" and not phrases("taste_of_mine").at(texts)) or not LISTENER.isdisjoint(texts):
        return True
    if not FAVOURITE.isdisjoint(texts):
        return False
    for word in clause.rest[:5]:
        if (word.is_noun and word.lemma not in EMPTY_WORDS) or (
            word.low in ("when", "whenever") and clause.verb.lemma not in EMPTY_WORDS
        ):
            return False
        if word.low in ("he", "she") and word.dep.startswith("nsubj") and meaning.subject.kind == "own":
            return False  # "My aunt thinks she has asthma"
        if word.low in STAND_INS and not _is_fixed(word, clause.rest):
            is_told = meaning.predicate.rule == "preference" and len(clause.rest) > 4
            is_told = is_told or (word.dep == "det" and is_feeling(meaning))
            return not (is_told or _is_specific(meaning) or _count_nouns(clause.rest) > 1)
    return False


def _is_fixed(word: Word, words: list[Word]) -> bool:
    """No pronoun after all: the "this" of "this week", the "one" of "one of"."""
    texts = lows(words[words.index(word) :])
    if word.dep in ("mark", "nummod", "poss", "advmod") or (word.low == "this" and word.dep == "det"):
        return word.low != "there"
    return bool(phrases("time_phrase").at(texts)) or texts[1:2] in (["of"], ["days"], ["new"])


def _is_specific(meaning: Meaning) -> bool:
    """It holds a name, a number or a date."""
    words = (word for word in meaning.clause.words if word.low not in ("one", "once"))
    return bool(meaning.day) or any(
        word.label or kind_of(word.low) or (word.tag == "NNP" and word.index) for word in words
    )


def _count_nouns(words: list[Word]) -> int:
    return sum(word.is_noun and word.lemma not in EMPTY_WORDS for word in words)
