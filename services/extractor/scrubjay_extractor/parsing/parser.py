"""Runs the model on words that are already tokenised, and copies what it finds into them."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import spacy
from spacy import attrs, symbols
from spacy.pipeline import Lemmatizer
from spacy.tokens import Doc, Token
from spacy.vocab import Vocab
from thinc.api import NumpyOps, set_current_ops

from scrubjay_extractor.parsing.dictionary import Dictionary
from scrubjay_extractor.parsing.names import label, name_windows, with_plain_words
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.words import Word, low_at

_INFLECTED = {"NNS": symbols.NOUN, **dict.fromkeys(("VBD", "VBG", "VBN", "VBZ"), symbols.VERB)}
_IRREGULAR = {"am": "be", "are": "be", "is": "be", "'s": "be", "left": "leave", "felt": "feel", "saw": "see"}
_SAME_IN_PAST = word_set("same_in_past")
_BEFORE_GERUND = word_set("before_gerund")
_MODEL_READS = (attrs.LOWER, attrs.NORM, attrs.PREFIX, attrs.SUFFIX, attrs.SHAPE, attrs.IS_SPACE)
_UNSPACED = frozenset({".", ",", ":", ")", "'s"})
_BATCH = 128
MOST_WORDS_KEPT = 10_000


class Parser:
    def __init__(self, model: Path) -> None:
        # NumPy's BLAS multiplies these matrices faster than the BLIS that spaCy comes with.
        set_current_ops(NumpyOps(use_blis=False))
        self._nlp = spacy.load(model, exclude=["senter", "attribute_ruler"], disable=["lemmatizer", "ner"])
        self._recogniser: Any = self._nlp.get_pipe("ner")
        self._lemmatizer = cast(Lemmatizer, self._nlp.get_pipe("lemmatizer"))
        index, forms = (self._lemmatizer.lookups.get_table(name) for name in ("lemma_index", "lemma_exc"))
        # The lemmatizer searches these for every new word, and they come as lists.
        for part_of_speech in ("noun", "verb"):
            index[part_of_speech] = frozenset(index[part_of_speech])
        known = {word for table in (index, forms) for words in table.values() for word in words}
        self.dictionary = Dictionary(known | self._nlp.Defaults.stop_words, index["verb"])
        # A document looks its labels up in its own vocabulary. The parser's moves ("L-acl||dobj") have the most.
        moves = [move for name in ("parser", "ner") for move in cast(Any, self._nlp.get_pipe(name)).move_names]
        self._labels = {*self._nlp.pipe_labels["tagger"], *(move.partition("-")[2] for move in moves)}
        self._labels |= {part for name in self._labels for part in name.split("||")}
        self._vocab = self._new_vocab()

    def parse(self, sentences: Sequence[list[Word]]) -> None:
        for words in sentences:
            for word in words:
                self.dictionary.describe(word)
        docs = (self._doc([*with_plain_words(words), "."]) for words in sentences)
        for words, doc in zip(sentences, self._nlp.pipe(docs, batch_size=_BATCH), strict=True):
            for word, token in zip(words, doc, strict=False):
                self._copy(token, word, words)
        self._label_names([window for words in sentences for window in name_windows(words)])
        if len(self._vocab) > MOST_WORDS_KEPT:
            self._vocab = self._new_vocab()
            self._lemmatizer.cache.clear()

    def _new_vocab(self) -> Vocab:
        """A vocabulary keeps every word that it meets, so the model's own meets none and this one is thrown away.

        spaCy's memory zones are no cure: they free the words, but their hash tables go on growing.
        """
        getters = cast(Any, self._nlp.vocab).lex_attr_getters
        vocab = Vocab({attribute: getters[attribute] for attribute in _MODEL_READS})
        for name in self._labels:
            vocab.strings.add(name)
        return vocab

    def _doc(self, texts: list[str]) -> Doc:
        texts[0] = texts[0][:1].upper() + texts[0][1:]
        # The model reads spacing too, and parses worse if it is not that of ordinary prose.
        spaces = [following not in _UNSPACED and text != "(" for text, following in pairwise([*texts, "."])]
        return Doc(self._vocab, words=texts, spaces=spaces, sent_starts=[at == 0 for at in range(len(texts))])

    def _copy(self, token: Token, word: Word, words: list[Word]) -> None:
        word.index, word.tag, word.dep = token.i, token.tag_, token.dep_
        if word.low.endswith("ing") and not word.label and low_at(words, word.index - 1) in _BEFORE_GERUND:
            word.tag = "VBG"
        word.lemma = self._lemma(token, word)
        if word.tag == "VBD" and word.may_be_verb and word.lemma == word.low and word.low not in _SAME_IN_PAST:
            word.tag = "VBP"  # "I brew beer"
        if word.index != (head := token.head.i) < len(words):
            word.head = words[head]
            word.head.children.append(word)

    def _lemma(self, token: Token, word: Word) -> str:
        if word.low in _IRREGULAR and word.tag.startswith("VB") and word.tag != "VB":
            return _IRREGULAR[word.low]
        if word.tag not in _INFLECTED or token.text.lower() != word.text.lower():
            return word.low
        token.pos = _INFLECTED[word.tag]
        return self._lemmatizer.rule_lemmatize(token)[0].lower()

    def _label_names(self, windows: list[list[Word]]) -> None:
        docs = (self._doc([word.text for word in words]) for words in windows)
        for words, doc in zip(windows, self._recogniser.pipe(docs, batch_size=_BATCH), strict=True):
            for word, token in zip(words, doc, strict=True):
                label(word, token.ent_type_)
