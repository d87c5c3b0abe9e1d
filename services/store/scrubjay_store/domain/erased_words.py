"""Which characters of a message go when a memory is erased. Words that other memories stand on stay."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from scrubjay.candidates import ERASED
from scrubjay.english.words import stems

Span = tuple[int, int]

_SENTENCE = re.compile(r"\S(?>(?:[^.!?。！？\n]|[.!?](?=\S))*)[.!?。！？]*")
_WORD = re.compile(r"\[\w+\]|[^\W_]+(?:[-'’.,:/@_][^\W_]+)*")
_YOU = re.compile(r"\byou", re.IGNORECASE)


@dataclass(frozen=True)
class Wording:
    """The stems of a fact, and of its object alone, since an echo rewords the rest."""

    fact: frozenset[str]
    object: frozenset[str]

    @classmethod
    def of(cls, fact: str, object: str = "") -> Self:
        said = frozenset(stems(fact))
        return cls(said, frozenset(stems(object)) & said or said)

    def restated_in(self, sentence: str) -> bool:
        return bool(self.fact) and self.fact.issubset(stems(sentence))

    def told_back_in(self, sentence: str) -> bool:
        return bool(_YOU.search(sentence)) and self.restated_in(sentence)

    def named_to_user_in(self, sentence: str) -> bool:
        return bool(_YOU.search(sentence)) and self.named_in(sentence)

    def named_in(self, sentence: str) -> bool:
        return bool(self.object) and self.object.issubset(stems(sentence))

    def echoed_in(self, sentence: str) -> bool:
        return bool(self.object) and 2 * len(self.object.intersection(stems(sentence))) >= len(self.object)


def sentence_spans(text: str) -> list[Span]:
    return [found.span() for found in _SENTENCE.finditer(text)]


def sentences_of(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def sentences(text: str, test: Callable[[str], bool]) -> list[Span]:
    return [(start, end) for start, end in sentence_spans(text) if test(text[start:end])]


def scrubbed_metadata(value: Any, wordings: Collection[Wording], *, nearby: bool) -> Any:
    """Without the keys and strings that repeat an erased fact. In its own conversation, naming its object is enough."""
    if isinstance(value, dict):
        scrub = partial(scrubbed_metadata, wordings=wordings, nearby=nearby)
        return {scrub(key): scrub(item) for key, item in value.items()}
    if isinstance(value, list):
        return [scrubbed_metadata(item, wordings, nearby=nearby) for item in value]
    if isinstance(value, bool) or not isinstance(value, str | int):
        return value
    test = Wording.named_in if nearby else Wording.restated_in
    return ERASED if any(test(wording, str(value)) for wording in wordings) else value


def cuts_in(text: str, doomed: Iterable[Span], erased: frozenset[str], kept: list[tuple[Span, str]]) -> list[Span]:
    """A doomed span goes whole. Where it overlaps a `kept` fact's, only the erased fact's own words go."""
    found: list[Span] = []
    for start, end in doomed:
        sharing = [fact for (a, b), fact in kept if a < end and start < b]
        if not sharing:
            found.append((start, end))
            continue
        own = erased.difference(*map(stems, sharing))
        found += [word.span() for word in _WORD.finditer(text, start, end) if own.intersection(stems(word[0]))]
    return _joined(text, found)


def _joined(text: str, spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(span for span in spans if span[0] < span[1] and text[slice(*span)] != ERASED):
        if joined and not text[joined[-1][1] : start].strip():
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def without(text: str, cuts: list[Span]) -> str:
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    return ERASED.join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def moved(span: Span, cuts: list[Span]) -> Span:
    """Where a span lies once the cuts are made."""

    def shift(offset: int, inside: int) -> int:
        gained = sum(len(ERASED) - (end - start) for start, end in cuts if end <= offset)
        return gained + next((start + inside for start, end in cuts if start < offset < end), offset)

    return shift(span[0], 0), shift(span[1], len(ERASED))
