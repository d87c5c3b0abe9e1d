"""Repeats of the secrets that earlier turns gave away."""

import re
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from time import monotonic
from typing import Self

from scrubjay.candidates import REDACTED
from scrubjay_gateway.redaction.labels import MEMORISED, NEARBY, find_labels
from scrubjay_gateway.redaction.turn import Span, Turn
from scrubjay_gateway.redaction.values import is_placeholder, is_talk, word_before
from scrubjay_gateway.redaction.vocabulary import WORDS

WORD = re.compile(r"[^\W_]+")
# A plain word, a year or a short number also has innocent uses.
_ORDINARY = re.compile(r"[^\W\d]+|(?:19|20)\d\d|\d{3}")
# Plain words in quotes or emphasis, or a word that is said to be used.
_SET_OFF = re.compile(
    r"""(?<=[\w,:] )(?:["“'‘`]|\*\*|(?:use|tried) (?=\w+(?:[.,!]| (?:from|as|and)\b)))"""
    r"""(\w[\w ]{2,80}?)(?=["”'’`*.,!]| (?:from|as|and)\b)"""
)
_TRYING = re.compile(
    r"(?i)\b(?:tr(?:y|ie[sd]|ying)|typ(?:e|ed|ing)|enter\w*|(?:key|punch)ed|not work\w*|work(?:s|ed)"
    r"|(?:accept|reject|refus|declin|unlock)\w*|wrong|(?:in)?correct|invalid)\b|n['’]t work"
)
_MAX_WORDS = 24


def unexplained_lookalikes(turn: Turn) -> Iterator[Span]:
    """Every string that could be a password or a PIN, but for a number that the word before it explains."""
    for string in turn.lookalikes:
        word = word_before(string)[0] if string[0].isdigit() else ""
        is_year = word in WORDS["before_a_name"] and re.fullmatch(r"(?:19|20)\d\d", string[0])
        if NEARBY["code"].match(string[0]) and not is_year and word not in WORDS["namers"]:
            yield string.span()


def echoes(turn: Turn) -> Iterator[Span]:
    """Possible repeats of a secret that is already redacted in the turn before, and so can't be compared."""
    if REDACTED not in turn.previous:
        return
    kinds = {label.kind for label in find_labels(turn.previous)}
    # With no label, a short turn was the answer to a question, and a long one held a token that its shape gives away.
    spans = list(unexplained_lookalikes(turn)) if kinds or len(turn.previous) <= 50 else []
    if kinds & {"password", "phrase"}:
        spans += (m.span(1) for m in _SET_OFF.finditer(turn.text) if not any(map(is_talk, m[1].split())))
    known = set(WORD.findall(turn.previous))
    yield from (span for span in spans if not known.issuperset(WORD.findall(turn.text, *span)))


def same_length(turn: Turn, passwords: Collection[int], numbers: Collection[int]) -> Iterator[Span]:
    """The look-alikes that are as long as a known secret. Many numbers are, so one must also be said to be tried."""
    for start, end in unexplained_lookalikes(turn):
        if (string := turn.text[start:end]).replace(" ", "").isdigit():
            if len(string) in numbers and _is_tried(turn.text, start, end):
                yield start, end
        elif len(string) in passwords or len(string.rstrip("!")) in passwords:
            yield start, end


class KnownSecrets:
    """Secrets are compared as runs of words, so case and separators may differ, and many cost no more than one.

    It holds only their hashes, which Python salts anew in each process.
    """

    def __init__(self, from_earlier_requests: Iterable[str] = ()) -> None:
        self._prefixes: set[int] = set()
        self._found_in: dict[int, int] = {}
        self._plain_words: set[int] = set()
        self.learned_at, self._turn = 0.0, 0
        self.learn(from_earlier_requests)
        self._turn = 2

    def __len__(self) -> int:
        return len(self._prefixes)

    def copy(self, *, with_plain_words: bool) -> Self:
        other, left_out = copy(self), set() if with_plain_words else self._plain_words
        other._prefixes, other._plain_words = self._prefixes.copy(), self._plain_words - left_out
        other._found_in = {key: turn for key, turn in self._found_in.items() if key not in left_out}
        return other

    def learn(self, secrets: Iterable[str]) -> None:
        for secret in secrets:
            if len(secret) >= 3 and not is_placeholder(secret):
                words = tuple(word.lower() for word in WORD.findall(secret)[:_MAX_WORDS])
                for run in (words, ("".join(words),)):
                    self._prefixes.update(hash(run[: count + 1]) for count in range(len(run)))
                    self._found_in[hash(run)], self.learned_at = self._turn, monotonic()
                    if "".join(run).isalpha():
                        self._plain_words.add(hash(run))

    def in_next_turn(self, turn: Turn) -> list[Span]:
        self._turn += 1
        spans, words = [], list(WORD.finditer(turn.text)) if self._prefixes else []
        on_topic = REDACTED in turn.previous or any(label.kind in MEMORISED for label in turn.labels)
        for first, word in enumerate(words):
            run: tuple[str, ...] = ()
            for last in words[first : first + _MAX_WORDS]:
                if (key := hash(run := (*run, last[0].lower()))) not in self._prefixes:
                    break
                # An ordinary word counts only on the topic, just after it was found, or if it is said to be tried.
                if key in self._found_in and (
                    not _ORDINARY.fullmatch(" ".join(run))
                    or on_topic
                    or self._found_in[key] >= self._turn - 2
                    or _is_tried(turn.text, word.start(), last.end())
                ):
                    spans.append((word.start(), last.end()))
        return spans


def _is_tried(text: str, start: int, end: int) -> bool:
    return bool(_TRYING.search(text, max(0, start - 30), end + 30))
