"""The remarks of a turn that say more than one of its candidates does."""

import re
from collections.abc import Sequence

from scrubjay.candidates import Candidate, Remark, Turn
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.words import Word, span_of

_WORD = re.compile(r"\w\w+")
_DISPENSABLE = word_set("discourse_adverbs") | word_set("interjections") | {"also", "too", "really", "just"}


def remarks_of(turn: Turn, said: list[list[Word]], candidates: Sequence[Candidate]) -> tuple[Remark, ...]:
    facts = [_words_of(candidate.fact) for candidate in candidates]
    remarks = []
    for words in said:
        start, end = span_of(words)
        needed = _words_of(turn.text[span_of(without_opener(words))[0] : end]) - _DISPENSABLE
        if not any(needed <= fact for fact in facts):
            remarks.append(Remark(turn.text[start:end], (start, end)))
    return tuple(remarks)


def _words_of(text: str) -> set[str]:
    return set(_WORD.findall(text.lower().replace("'", "").replace("’", "")))
