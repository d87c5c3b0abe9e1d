"""Which sentences of a message are withheld, and how their words are known again in the assistant's turns."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from scrubjay.candidates import WITHHELD
from scrubjay.english.everyday import telling_stems
from scrubjay_store.domain.erased_words import Span, sentence_spans, sentences_of
from scrubjay_store.domain.forgetting import voice_of
from scrubjay_store.domain.policy import EVERYONE
from scrubjay_store.domain.records import Message, overlap
from scrubjay_store.domain.redactions import masked
from scrubjay_store.domain.space import Space, short_hash

OFF_THE_RECORD, FORGET_ALL, USER_ERASED, PAUSED = "off_the_record", "forget_all", "erased", "paused"
SEALS_KEPT, SEAL_LENGTH = 500, 8

ReasonFor = Callable[[str], str | None]


@dataclass
class Marking:
    """One message, with a reason for each sentence that is not to be stored. The first reason given stands."""

    message: Message
    reasons: dict[Span, str] = field(default_factory=dict)
    spared: set[Span] = field(default_factory=set)
    """Requests that reveal nothing, and that the extractor must see."""

    @cached_property
    def sentences(self) -> list[Span]:
        return sentence_spans(self.message.text)

    @property
    def is_whole(self) -> bool:
        return 0 < len(self.reasons) == len(self.sentences)

    def within(self, span: Span | None) -> list[Span]:
        return [sentence for sentence in self.sentences if span is None or overlap(sentence, span)]

    def hide(self, reason: str, span: Span | None = None) -> None:
        self.reasons = dict.fromkeys(set(self.within(span)) - self.spared, reason) | self.reasons

    def hide_where(self, reason_for: ReasonFor) -> None:
        for sentence in self.sentences:
            is_open = sentence not in self.reasons and sentence not in self.spared
            if is_open and (reason := reason_for(self.message.text[slice(*sentence)])):
                self.reasons[sentence] = reason

    def hidden_stems(self) -> dict[str, str]:
        """With their reasons. A word that is also in a sentence that stays is no secret."""
        stems = {span: telling_stems(self.message.text[slice(*span)]) for span in self.sentences if self.reasons}
        shown = {stem for span in stems if span not in self.reasons for stem in stems[span]}
        return {stem: why for span, why in sorted(self.reasons.items()) for stem in stems[span] if stem not in shown}

    def applied(self) -> Message:
        if not self.reasons:
            return self.message
        message = self.message
        cuts = ((0, len(message.text)),) if self.is_whole else tuple(self._runs())
        text = masked(message.text, cuts, WITHHELD)
        return replace(message, text=text, masks=(*message.masks, cuts), withheld=dict(Counter(self.reasons.values())))

    def _runs(self) -> Iterator[Span]:
        """Neighbours share one marker, which shows less of their lengths."""
        run: Span | None = None
        for sentence in self.sentences:
            if sentence in self.reasons:
                run = (run or sentence)[0], sentence[1]
            elif run:
                yield run
                run = None
        yield from [run] if run else ()


@dataclass
class Seals:
    """Words that were withheld. Whoever reads the database or an export lacks `key`, and so can't test a guess."""

    key: bytes
    within: str
    """Stands for the conversation, or the erased user, so that a word has another seal in each."""
    reasons: dict[str, str]

    def add(self, stems: dict[str, str]) -> None:
        added = {self.seal(stem): reason for stem, reason in list(stems.items())[:SEALS_KEPT]}
        self.reasons = dict(list((self.reasons | added).items())[-SEALS_KEPT:])

    def echoed_in(self, text: str) -> str | None:
        """The reason for which one of its words was withheld."""
        sealed = map(self.seal, telling_stems(text) if self.reasons else ())
        return next(filter(None, map(self.reasons.get, sealed)), None)

    def seal(self, stem: str) -> str:
        return short_hash((self.within, stem), self.key)[:SEAL_LENGTH]


def with_replies(space: Space, turns: Iterable[Message], voice: str) -> Iterator[Message]:
    """Of consecutive turns, those of one voice and the assistant's answers to them."""
    is_theirs = voice == EVERYONE
    for turn in turns:
        if turn.role == "user":
            is_theirs = voice in (EVERYONE, voice_of(space, turn.origin.speaker))
        if is_theirs:
            yield turn


def withheld_metadata(value: Any, reason_for: ReasonFor, name: str = "") -> Any:
    """A value is read with its field's name, since "diagnosis: pending" says more than "pending"."""
    if isinstance(value, dict):
        names = {key: key.replace("_", " ") for key in value}
        kept = {key: withheld_metadata(item, reason_for, names[key]) for key, item in value.items()}
        # A harmless value under a telling name: {"has_diabetes": true}.
        return dict((WITHHELD, WITHHELD) if reason_for(names[key]) else (key, item) for key, item in kept.items())
    if isinstance(value, list):
        return [withheld_metadata(item, reason_for, name) for item in value]
    if value is None or isinstance(value, bool):
        return value
    return WITHHELD if list(filter(reason_for, sentences_of(f"{name}: {value}"))) else value


def metadata_texts(value: Any) -> list[str]:
    """What `withheld_metadata` asks about."""
    asked: list[str] = []
    withheld_metadata(value, asked.append)
    return asked


def is_instruction(tags: Collection[str]) -> bool:
    return "command" in tags and "todo" not in tags
