"""Words and sentences as plain values, which hold nothing of spaCy's."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from scrubjay.candidates import ERASED, REDACTED


@dataclass(slots=True, eq=False)
class Word:
    text: str
    """What the parser reads: "not" for the "nt" of "dont"."""
    low: str
    """What the rules read."""
    shown: str
    """As it was typed."""
    start: int = 0
    end: int = 0
    """Equal to `start` if the word is not in the message."""
    glued: bool = False
    """No space came before it."""
    opens: bool = False
    """It was typed first in its sentence, so its capital shows nothing."""
    guessed: bool = False
    """An "I" before a bare verb, which may as well be a label's, an order's or somebody else's."""
    index: int = -1
    tag: str = ""
    dep: str = ""
    lemma: str = ""
    label: str = ""
    """The kind of name that it is part of, if that is known."""
    well_known: bool = False
    """Its label is from the list of names, and no guess of the model's."""
    verb_form: str = ""
    """The verb that it is if it is a verb ending in -s, whatever its tag."""
    may_be_verb: bool = False
    """It is the base form of a verb, whatever its tag."""
    common: bool = True
    """It is in the model's dictionary."""
    head: "Word | None" = field(default=None, repr=False)
    children: list["Word"] = field(default_factory=list, repr=False)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB") or self.tag == "MD"

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_name(self) -> bool:
        if self.label:
            return True
        if self.opens or self.index == 0:
            is_proper = self.tag.startswith("NNP") and self.dep in _PLACES_OF_NAMES
            return is_proper or (self.is_noun and not self.common)
        return (self.text[0].isupper() and self.low != "i") or (self.tag == "NNP" and not self.common)

    @property
    def is_mark(self) -> bool:
        return self.low in _MARKS

    def child(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def subtree(self) -> Iterator["Word"]:
        """In no particular order."""
        stack = [self]
        while stack:
            word = stack.pop()
            yield word
            stack += word.children


QUOTATION = "\ufffc"
"""Stands in for someone else's words."""
UNNAMED = "Something"
"""Stands in for the value in "forget my address"."""

_MARKS = frozenset(",.;:!?-–—()[]\"'*…")
_PLACES_OF_NAMES = frozenset({"nsubj", "nsubjpass", "compound", "poss", "npadvmod", "pobj"})

Purpose = Literal["state", "instruct", "forget", "withdraw", "call_off"]


@dataclass(slots=True)
class Sentence:
    words: list[Word]
    purpose: Purpose = "state"
    """What the speaker does with its claims: the last three take them back, and the very last names a reminder."""
    span: tuple[int, int] | None = None
    """Where to point if its words come from another turn."""


def has_gap(words: Iterable[Word]) -> bool:
    """Part of it was a secret, was erased, or is someone else's words."""
    text = " ".join(lows(words))
    return REDACTED in text or ERASED in text or QUOTATION in text


def supplied(text: str, tag: str = "") -> list[Word]:
    """Words that the speaker left out."""
    return [Word(word, word.lower(), word, tag=tag, lemma=word.lower()) for word in text.split()]


def borrowed(words: Iterable[Word]) -> list[Word]:
    """Unparsed copies of words from another turn, whose offsets mean nothing in this one."""
    return [
        Word(
            one.text,
            one.low,
            one.shown,
            glued=one.glued,
            guessed=one.guessed,
            label=one.label,
            well_known=one.well_known,
        )
        for one in words
    ]


def lows(words: Iterable[Word]) -> list[str]:
    return [word.low for word in words]


def low_at(words: Sequence[Word], at: int) -> str:
    """Empty beyond either end."""
    return words[at].low if 0 <= at < len(words) else ""


def place_of(wanted: Container[str], texts: Sequence[str], default: int = 0) -> int:
    return next((at for at, text in enumerate(texts) if text in wanted), default)


def after_last(wanted: str, texts: list[str]) -> int:
    """Where the words after the last such one start; 0 if there is none."""
    return len(texts) - texts[::-1].index(wanted) if wanted in texts else 0


def without_owner(words: Sequence[Word]) -> Sequence[Word]:
    """The "husband Piotr" of "Anna's husband Piotr"."""
    return words[after_last("'s", lows(words)) :]


def trimmed(words: Sequence[Word]) -> list[Word]:
    """Without punctuation at either end, except a bracket or quote that has its pair."""
    if words and words[0].low not in _MARKS and words[-1].low not in _MARKS:
        return list(words)
    kept = [at for at, word in enumerate(words) if word.low not in _MARKS]
    if not kept:
        return []
    start, end = kept[0], kept[-1] + 1
    inner = lows(words[start:end])
    unclosed = {")": inner.count("(") > inner.count(")"), '"': inner.count('"') % 2, "'": inner.count("'") % 2}
    if start and words[start - 1].low in "\"'" and unclosed[words[start - 1].low]:
        return list(words[start - 1 : end])
    return [*words[start:end], *[word for word in words[end : end + 2] if unclosed.get(word.low)][:1]]


def span_of(words: Iterable[Word]) -> tuple[int, int]:
    typed = [word for word in words if word.end > word.start]
    return min((word.start for word in typed), default=0), max((word.end for word in typed), default=0)


def _follows(first: Word, second: Word) -> bool:
    return first.index + 1 == second.index and first.end == second.start


def written(words: Sequence[Word]) -> str:
    """The words as they were typed. Half of a contraction that lost its other half is spelled out."""
    text = ""
    for at, word in enumerate(words):
        joined = at > 0 and word.glued and (word.is_mark or _follows(words[at - 1], word))
        joins = at + 1 < len(words) and words[at + 1].glued and _follows(word, words[at + 1])
        whole = joined or joins or not (word.glued or word.shown.lower() in ("ca", "wo"))
        text += ("" if joined or word.low == "'s" else " ") + (word.shown if whole else word.text)
    return " ".join(text.split())


def capitalised(text: str) -> str:
    first = text.split(maxsplit=1)[0]
    return text[0].upper() + text[1:] if first.islower() else text
