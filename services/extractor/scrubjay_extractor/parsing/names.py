"""Helps the small model with names and nouns that it has never seen."""

from itertools import pairwise

from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.vocabulary import ALWAYS_CAPITALISED, BEINGS
from scrubjay_extractor.text.words import Word

_TYPES = {"PERSON": "person", "ORG": "organization", "EVENT": "event"}
_TYPES |= dict.fromkeys(("GPE", "LOC", "FAC"), "place") | dict.fromkeys(("PRODUCT", "WORK_OF_ART"), "product")
_PLAIN_NAME, _PLAIN_NOUN = "John", "cheese"
_TAKEN_FOR_VERBS = word_set("taken_for_verbs")
_CONTEXT = 2
"""How many words on each side of a name the entity recogniser reads. Whole sentences would double the cost."""


def with_plain_words(words: list[Word]) -> list[str]:
    """What the parser reads. It takes the name in "My friend Ilya keeps hens" for a verb, and never "John"."""
    texts = [_PLAIN_NOUN if word.text in _TAKEN_FOR_VERBS else word.text for word in words]
    for at, (word, following) in enumerate(pairwise(words)):
        if following.verb_form and word.shown.istitle() and not word.label and word.low != "i":
            is_name = words[at - 1].low in BEINGS if at else not word.common
            texts[at] = _PLAIN_NAME if is_name else word.text
    return texts


def name_windows(words: list[Word]) -> list[list[Word]]:
    """The stretches for the entity recogniser to read."""
    spans: list[list[int]] = []
    for at in (word.index for word in words if _is_unknown_name(word)):
        if spans and at <= spans[-1][1]:
            spans[-1][1] = at + 1 + _CONTEXT
        else:
            spans.append([max(0, at - _CONTEXT), at + 1 + _CONTEXT])
    return [words[start:end] for start, end in spans]


def label(word: Word, entity_type: str) -> None:
    if _is_unknown_name(word):
        word.label = _TYPES.get(entity_type, "")


def _is_unknown_name(word: Word) -> bool:
    return word.tag.startswith("NNP") and word.is_name and not word.label and word.low not in ALWAYS_CAPITALISED
