"""Helps the small model with nouns that it takes for verbs: "I'm allergic to eggs, squash and shellfish"."""

from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.vocabulary import AUXILIARIES, COMPLETE_VERBS, PERSONAL_VERBS
from scrubjay_extractor.text.words import Word, low_at, lows

_PLAIN_NOUN = "cheese"
_TAKEN_FOR_VERBS = word_set("taken_for_verbs")
_SURE_VERBS = AUXILIARIES | COMPLETE_VERBS | PERSONAL_VERBS
_SEPARATORS = frozenset({",", "and", "or"})


def with_plain_nouns(words: list[Word], texts: list[str]) -> list[str]:
    """`texts`: what the parser would read otherwise."""
    texts = [_PLAIN_NOUN if text in _TAKEN_FOR_VERBS else text for text in texts]
    opening = phrases("opens_list").find(lows(words))
    for at in range(opening.stop + 2, len(words)) if opening and low_at(words, opening.stop) != "to" else ():
        if words[at - 1].low not in _SEPARATORS:
            continue
        if low_at(words, at + 1) not in (*_SEPARATORS, ""):
            break
        if words[at].may_be_verb and texts[at].islower() and texts[at] not in _SURE_VERBS:
            texts[at] = _PLAIN_NOUN
    return texts
