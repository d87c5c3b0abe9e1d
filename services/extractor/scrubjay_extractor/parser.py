"""The only module that touches spaCy."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import spacy
from spacy import attrs
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, Token
from thinc.api import NumpyOps, set_current_ops

from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.vocabulary import ALWAYS_CAPITALISED
from scrubjay_extractor.text.words import Word

_INFLECTED = {"NNS": "NOUN", "VBD": "VERB", "VBG": "VERB", "VBN": "VERB", "VBZ": "VERB", "VBP": "VERB"}
_IRREGULAR = {"am": "be", "are": "be", "is": "be", "'s": "be", "left": "leave", "felt": "feel", "saw": "see"}
_NAME_TYPES = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "PRODUCT": "product",
    "WORK_OF_ART": "product",
    "EVENT": "event",
}
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))
_CONTEXT = 2
"""How many words on each side of a name the entity recogniser reads. Whole sentences would double the cost."""
_BATCH = 64
_MODEL_READS = (attrs.LOWER, attrs.NORM, attrs.PREFIX, attrs.SUFFIX, attrs.SHAPE, attrs.IS_SPACE)
_UNSPACED = frozenset({".", ",", ":", ")", "'s"})
_BEFORE_GERUND = word_set("before_gerund")


class Parser:
    def __init__(self, model: Path) -> None:
        # NumPy's BLAS multiplies these matrices faster than the BLIS that spaCy comes with.
        set_current_ops(NumpyOps(use_blis=False))
        self._nlp = spacy.load(model, exclude=["senter", "attribute_ruler"], disable=["lemmatizer", "ner"])
        # Each batch meets its words anew, so only the attributes that the model reads are computed.
        vocab: Any = self._nlp.vocab
        vocab.lex_attr_getters = {attribute: vocab.lex_attr_getters[attribute] for attribute in _MODEL_READS}
        self._lemmatizer = cast(Lemmatizer, self._nlp.get_pipe("lemmatizer"))
        index, forms = (self._lemmatizer.lookups.get_table(name) for name in ("lemma_index", "lemma_exc"))
        self._dictionary = {word for table in (index, forms) for words in table.values() for word in words}
        self._dictionary |= self._nlp.Defaults.stop_words
        # The lemmatizer searches these for every new word, and they come as lists.
        for part_of_speech in ("noun", "verb"):
            index[part_of_speech] = frozenset(index[part_of_speech])
        self._verbs: frozenset[str] = index["verb"]

    def parse(self, sentences: Sequence[list[Word]]) -> None:
        """Fills in each word's tag, lemma and place in the tree."""
        with self._nlp.memory_zone():
            docs = (self._doc(words, ".") for words in sentences)
            for words, doc in zip(sentences, self._nlp.pipe(docs, batch_size=_BATCH), strict=True):
                for word, token in zip(words, doc, strict=False):
                    self._copy(token, word, words)
            self._label_names([window for words in sentences for window in _name_windows(words)])
            self._lemmatizer.cache.clear()

    def _doc(self, words: Sequence[Word], *ending: str) -> Doc:
        texts = [*(word.text for word in words), *ending]
        texts[0] = texts[0][:1].upper() + texts[0][1:]
        # The model reads spacing too, and parses worse if it is not that of ordinary prose.
        spaces = [following not in _UNSPACED and text != "(" for text, following in pairwise([*texts, "."])]
        return Doc(self._nlp.vocab, words=texts, spaces=spaces, sent_starts=[at == 0 for at in range(len(texts))])

    def _copy(self, token: Token, word: Word, words: list[Word]) -> None:
        word.index, word.tag, word.dep, word.lemma = token.i, token.tag_, token.dep_, word.low
        word.common = word.low in self._dictionary or any(
            word.low.endswith(ending) and word.low.removesuffix(ending) + base in self._dictionary
            for ending, base in _ENDINGS
        )
        if word.low.endswith("s"):
            stems = (word.low[:-1], word.low[:-2], word.low[:-3] + "y")
            word.verb_form = next((stem for stem in stems if stem in self._verbs), "")
        if word.low.endswith("ing") and not word.label and token.i and words[token.i - 1].low in _BEFORE_GERUND:
            word.tag = "VBG"
        if word.tag in _INFLECTED:
            token.pos_ = _INFLECTED[word.tag]
            irregular = word.is_verb and _IRREGULAR.get(word.low)
            word.lemma = irregular or (
                word.low if word.tag == "VBP" else self._lemmatizer.rule_lemmatize(token)[0].lower()
            )
        if token.i != token.head.i < len(words):
            word.head = words[token.head.i]
            word.head.children.append(word)

    def _label_names(self, windows: list[list[Word]]) -> None:
        docs = self._nlp.get_pipe("ner").pipe(map(self._doc, windows), batch_size=_BATCH)  # type: ignore[attr-defined]
        for words, doc in zip(windows, docs, strict=True):
            for word, token in zip(words, doc, strict=True):
                if _is_unknown_name(word):
                    word.label = _NAME_TYPES.get(token.ent_type_, "")


def _is_unknown_name(word: Word) -> bool:
    return word.tag.startswith("NNP") and word.is_name and not word.label and word.low not in ALWAYS_CAPITALISED


def _name_windows(words: list[Word]) -> list[list[Word]]:
    spans: list[list[int]] = []
    for at in (word.index for word in words if _is_unknown_name(word)):
        if spans and at <= spans[-1][1]:
            spans[-1][1] = at + 1 + _CONTEXT
        else:
            spans.append([max(0, at - _CONTEXT), at + 1 + _CONTEXT])
    return [words[start:end] for start, end in spans]
