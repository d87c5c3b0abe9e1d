"""Leaves out the words around a clause that are no part of what it states."""

from itertools import pairwise

from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import CONDITIONS, HEDGES, LISTENER, PREPOSITIONS, TIME_NOUNS
from scrubjay_extractor.text.words import Word, in_order, lows, trimmed

_LOOSE_ENDS = word_set("loose_ends")
_QUALIFYING = PREPOSITIONS | CONDITIONS | TIME_NOUNS | HEDGES | word_set("qualifying")
_CONTINUING = word_set("continuing")


def own_words(head: Word, heads: list[Word]) -> list[Word]:
    words, stack = [], [head]
    while stack:
        word = stack.pop()
        words.append(word)
        stack += [child for child in word.children if child not in heads and not _is_comment(child, head)]
    return in_order(words)


def _is_comment(word: Word, verb: Word) -> bool:
    """An interjection, or a ", which is great"."""
    if word.dep == "intj":
        return word.head is verb and word.index < verb.index
    if word.dep not in ("relcl", "advcl", "ccomp") or word.head is None:
        return False
    first = min(word.subtree(), key=lambda other: other.index)
    return first.low == "which" and any(other.low == "," and other.index == first.index - 1 for other in verb.subtree())


def without_chatter(lead: list[Word]) -> list[Word]:
    """Before the subject, only what says when, where or how surely is part of the statement."""
    lead = trimmed(without_opener(lead))
    texts = lows(lead)
    if not LISTENER.isdisjoint(texts) and CONDITIONS.isdisjoint(texts):
        return []
    if texts[:1] == ["as"] or texts in (["since"], ["even", "though"]):
        return lead if len(lead) > 2 and texts[1] in ("a", "an", "of") else []
    return lead if not _QUALIFYING.isdisjoint(texts[:1] + texts[-1:]) or any(map(kind_of, texts)) else []


def without_afterthoughts(words: list[Word]) -> list[Word]:
    """A comma ends the statement, unless a list, a name or a qualifier goes on after it."""
    texts = lows(words)
    if (aside := phrases("aside").find(texts)) and (aside.stop == len(texts) or words[aside.stop].is_mark):
        words = words[: aside.start] + words[aside.stop :]
    if (remark := phrases("remark").find(lows(words))) and remark.start:
        words = words[: remark.start]
    for at, (comma, word) in enumerate(pairwise(words)):
        is_vocative = at + 2 == len(words) and word.label == "person" and not words[at - 1].is_noun
        if at and comma.low in (",", "-") and (is_vocative or not _goes_on(word, words[at + 2 : at + 8])):
            words = words[:at]
            break
    while (words := trimmed(words)) and words[-1].low in _LOOSE_ENDS and words[-1].dep not in ("dobj", "pobj"):
        words = words[:-1]
    return words


def _goes_on(word: Word, following: list[Word]) -> bool:
    if word.low == "i" or not LISTENER.isdisjoint(lows(following[:3])):
        return False
    if (
        word.low in _CONTINUING
        or word.text[0].isupper()
        or word.tag == "CD"
        or word.dep in ("conj", "appos", "amod", "compound")
    ):
        return True
    is_listed = any(other.low in ("and", "or") for other in following) or any(
        other.dep in ("conj", "appos") for other in following[:2]
    )
    return (is_listed or not following) and word.tag not in ("RB", "PRP", "IN", "UH")
