"""Finds repeats of the secrets that earlier turns gave away."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction.labels import MEMORISED, Kind, find_labels
from scrubjay_gateway.redaction.lookalikes import lookalikes
from scrubjay_gateway.redaction.token_formats import Span
from scrubjay_gateway.redaction.values import is_placeholder, is_talk

_WORD = re.compile(r"[^\W_]+")
# A plain word, a year or a short number also has innocent uses.
_ORDINARY = re.compile(r"[^\W\d]+|(?:19|20)\d\d|\d{3}")
# Plain words in quotes or emphasis, or a word that is said to be used.
_SET_OFF = re.compile(
    r"""(?<=[\w,:] )(?:["“'‘`]|\*\*|(?:use|tried) (?=\w+(?:[.,!]| (?:from|as|and)\b)))"""
    r"""(\w[\w ]{2,80}?)(?=["”'’`*.,!]| (?:from|as|and)\b)"""
)
_MAX_WORDS = 24
_MIN_LENGTH = 3
_ANSWER_CHARACTERS = 50

Words = tuple[str, ...]


def unseen_echoes(text: str, previous: str) -> Iterator[Span]:
    """Possible repeats of a secret that is already redacted in `previous`, and so can't be compared."""
    if REDACTED not in previous:
        return
    kinds = {label.kind for label in find_labels(previous)}
    # With no label, a short turn was the answer to a question, and a long one held a token that its shape gives away.
    if not kinds and len(previous) > _ANSWER_CHARACTERS:
        return
    spans = lookalikes(text)
    if kinds & {Kind.PASSWORD, Kind.PHRASE}:
        spans = chain(spans, (m.span(1) for m in _SET_OFF.finditer(text) if not any(map(is_talk, m[1].split()))))
    known = set(_WORD.findall(previous))
    yield from ((start, end) for start, end in spans if not known.issuperset(_WORD.findall(text, start, end)))


class Echoes:
    """Secrets are compared as runs of words, so case and separators may differ, and many cost no more than one."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._prefixes: set[Words] = set()
        self._distinctive: set[Words] = set()
        self._ordinary: set[Words] = set()
        self._in_last_turn: set[Words] = set()
        self._learn_all(known)

    def in_next_turn(self, text: str, secrets: set[str]) -> list[Span]:
        """Learns the `secrets` found in `text`, and returns where `text` holds any that is known."""
        learned = self._learn_all(secrets)
        recent, self._in_last_turn = learned | self._in_last_turn, learned
        if not self._prefixes:
            return []
        on_topic = any(label.kind in MEMORISED for label in find_labels(text))
        ordinary = self._ordinary if on_topic else recent
        words = list(_WORD.finditer(text))
        spans = []
        for first, word in enumerate(words):
            run: Words = ()
            for last in words[first : first + _MAX_WORDS]:
                run += (last[0].lower(),)
                if run not in self._prefixes:
                    break
                if run in self._distinctive or run in ordinary:
                    spans.append((word.start(), last.end()))
        return spans

    def _learn_all(self, secrets: Iterable[str]) -> set[Words]:
        return {self._learn(secret) for secret in secrets if len(secret) >= _MIN_LENGTH and not is_placeholder(secret)}

    def _learn(self, secret: str) -> Words:
        words = tuple(word.lower() for word in _WORD.findall(secret)[:_MAX_WORDS])
        self._prefixes.update(words[: count + 1] for count in range(len(words)))
        ordinary = len(words) == 1 and _ORDINARY.fullmatch(words[0])
        (self._ordinary if ordinary else self._distinctive).add(words)
        return words
