"""Chooses and prepares the sentences of a turn. Parsing is the main cost, so most are dropped here."""

import re
from dataclasses import dataclass, field, replace

from scrubjay.candidates import Turn
from scrubjay_extractor.reading.answers import answer_in
from scrubjay_extractor.reading.corrections import corrected
from scrubjay_extractor.reading.details import asked_to_remember, fields, filled_in, identifying
from scrubjay_extractor.reading.earlier import EarlierMentions
from scrubjay_extractor.reading.instructions import instruction
from scrubjay_extractor.reading.posted import posted_statements
from scrubjay_extractor.reading.previous import Previous, own_sentences_before
from scrubjay_extractor.reading.remarks import remarks_in
from scrubjay_extractor.reading.requests import asks, asks_for_help, end_of_speech, statements
from scrubjay_extractor.reading.retractions import applied_to_last, taken_back
from scrubjay_extractor.reading.selection import as_meant, selected
from scrubjay_extractor.reading.speech import english_sentences, own_sentences
from scrubjay_extractor.reading.subjects import with_subject
from scrubjay_extractor.text.openers import without_opener, without_vocative
from scrubjay_extractor.text.vocabulary import FIRST_PERSON
from scrubjay_extractor.text.words import Sentence, Word, lows, span_of, trimmed

_LONGEST_NOTE = 600
"""In characters. In a longer message, sentences that never mention the speaker are taken for pasted prose."""
_LONGEST_ASIDE = 160
"""In a message this short, what follows a task is seldom its input."""
MOST_REMARKS, MOST_REQUESTED = 16, 64
_DETAIL = re.compile(r"[:@\d]")
_LONGEST_HEADING = 4
_OPENING = 2
"""How many sentences into a message an answer or a correction may come."""


@dataclass(frozen=True, slots=True)
class Reading:
    sentences: list[Sentence]
    """To be parsed."""
    remarks: list[list[Word]]
    requested: list[Sentence] = field(default_factory=list)
    """What must leave a memory, whatever the rules make of it."""
    asks: bool = False
    told: list[list[Word]] = field(default_factory=list)
    """What a short message tells, without its questions and what it takes back."""


def read(turn: Turn) -> Reading:
    if turn.verbatim:
        said = [words for words in english_sentences(turn.text) if trimmed(words)]
        return Reading([sentence for words in said for sentence in _posted(words)], [])
    return Reading([], []) if turn.by_assistant else _Reader(turn).read()


def _posted(words: list[Word]) -> list[Sentence]:
    return [command] if (command := instruction(words)) else [Sentence(said) for said in posted_statements(words)]


class _Reader:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._previous = Previous(turn.previous)
        self._own_previous = turn.own_previous or ""
        self._earlier = EarlierMentions(self._previous)
        self._may_answer = bool(turn.previous)
        self._may_describe = len(turn.text.strip()) <= _LONGEST_NOTE
        self._chosen: list[Sentence] = []
        self._remarks: list[list[Word]] = []
        self._requested: list[Sentence] = []
        self._told: list[list[Word]] = []
        self._last: list[Word] = []
        self._has_details, self._may_fill_in = bool(_DETAIL.search(turn.text)), True

    def read(self) -> Reading:
        has_asked = False
        for at, words in enumerate(map(without_vocative, own_sentences(self._turn.text))):
            is_opening = at < _OPENING and not self._chosen
            typed, words = words, without_opener(self._read_as_reply(words) if is_opening else words)
            if not words:
                continue
            has_asked = has_asked or asks_for_help(words)
            if (end := end_of_speech(words)) is not None:
                self._may_describe = False
                self._choose(words[:end])
                break
            if self._read_as_request(words):
                continue
            left = self._take_back(words, is_opening)
            is_taken_back = left is not words and not (self._chosen and self._chosen[-1].purpose == "call_off")
            self._remarks += remarks_in(left if is_taken_back else typed, may_describe=self._may_describe)
            if (self._may_describe or len(self._turn.text) <= _LONGEST_ASIDE) and left is words:
                self._told += statements(as_meant(words)) if words[-1].low == "?" else [as_meant(words)]
            words = left
            if at == 0 and words and asks(words) and words[-1].low != "?":
                self._may_describe = False  # what follows a task ("Solve this.") is its input
            self._earlier.note(words, is_parsed=self._choose(self._earlier.resolve(words)))
        # Around pasted prose, the speaker's own words come first or last.
        del self._remarks[MOST_REMARKS // 2 : -MOST_REMARKS // 2]
        chosen = [sentence for sentence in self._chosen if sentence.words]
        return Reading(chosen, self._remarks, self._requested[:MOST_REQUESTED], has_asked, self._told)

    def _read_as_request(self, words: list[Word]) -> bool:
        """Chooses what is to be remembered in any case. Returns whether that leaves nothing of the sentence to read."""
        last, self._last = self._last, words
        if not self._may_describe and FIRST_PERSON.isdisjoint(lows(words)):
            return False
        told = asked_to_remember(words)
        if told:
            self._requested.append(Sentence(told))
            self._remarks += remarks_in(told, may_describe=True)
            self._earlier.note(told, is_parsed=self._choose(self._earlier.resolve(told)))
        elif told is not None and last:
            self._requested.append(Sentence(trimmed(last)))
        elif told is not None:
            for said in own_sentences_before(self._own_previous)[-1:]:
                if not asks(said):
                    self._chosen.append(again := Sentence(with_subject(said), span=span_of(words)))
                    self._requested.append(again)
        if told is not None:
            return True
        return self._read_details(words)

    def _read_details(self, words: list[Word]) -> bool:
        """Chooses a form's fields, and notes addresses and numbers. Returns whether the sentence is a form."""
        cut = map(without_opener, fields(words)) if self._has_details else ()
        pieces = [(piece, filled_in(piece) * self._may_fill_in) for piece in cut]
        self._requested += [Sentence(said) for piece, filled in pieces if (said := filled or identifying(piece))]
        is_form = any(filled for _, filled in pieces) or (len(pieces) > 1 and self._may_fill_in)
        for piece, filled in pieces * is_form:
            self._choose(filled or piece)
        # After "Write a biography from these facts", a form is someone else's.
        is_own = len(words) <= _LONGEST_HEADING or ":" in lows(words[:_LONGEST_HEADING]) or is_form
        self._may_fill_in &= is_own or not FIRST_PERSON.isdisjoint(lows(words))
        return is_form

    def _read_as_reply(self, words: list[Word]) -> list[Word]:
        """Chooses an answer to the turn before, or a correction of the speaker's own. Returns the words left."""
        if self._may_answer:
            self._may_answer = not without_opener(words)
            answer, words = answer_in(self._previous, words)
            self._chosen += answer
        was_asked = self._previous.text.rstrip().endswith("?")
        if self._own_previous and (revised := corrected(words, self._own_previous, was_asked=was_asked)):
            self._chosen += revised
            return []
        return words

    def _take_back(self, words: list[Word], is_opening: bool) -> list[Word]:
        """Chooses what the words ask to forget or withdraw. Returns the words left."""
        if not (taken := taken_back(words)):
            return words
        retraction, left = taken
        if retraction.words:
            self._chosen.append(retraction)
        elif is_opening:
            self._chosen += applied_to_last(retraction, left, self._own_previous)
        else:
            del self._remarks[-1:], self._told[-1:]
            last = self._chosen.pop() if self._chosen else None
            if last and retraction.purpose == "forget":  # it may have been said before, too
                self._chosen.append(replace(retraction, words=last.words))
        return left

    def _choose(self, words: list[Word]) -> bool:
        """Whether any part was worth it."""
        is_command, follows = self._turn.intent == "command", bool(self._chosen) or self._earlier.is_of_others
        parts = list(selected(words, is_command=is_command, may_describe=self._may_describe, follows=follows))
        self._chosen += parts
        return bool(parts)
