"""Chooses and prepares the sentences of a turn. Parsing is the main cost, so most are dropped here."""

from collections.abc import Iterator
from dataclasses import replace

from scrubjay.candidates import Turn
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.reading import revisions
from scrubjay_extractor.reading.answers import answer_in
from scrubjay_extractor.reading.instructions import instruction
from scrubjay_extractor.reading.language import is_english
from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.reading.segments import asks, spliced, statements, without_opener
from scrubjay_extractor.reading.speech import own_lines
from scrubjay_extractor.reading.subjects import as_speaker, with_subject
from scrubjay_extractor.reading.topics import with_topic
from scrubjay_extractor.reading.unparsed import Unparsed
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import Sentence, Word, lows, trimmed

_SELF = word_set("first_person")
_OTHERS = frozenset({"he", "she", "his", "her", "they", "their", "it"})
_SHARED_THINGS = word_set("systems") | word_set("occasions") | word_set("attributes")
_VERDICTS = word_set("verdicts")
_PRAISE = frozenset({"good", "great", "cool", "nice", "awesome", "fun", "interesting", "true", "amazing", "helpful"})
_LINKS = frozenset({",", "-", "but", "because", "since", "though", "why", "now", "so"})
_LONGEST_NOTE = 600
"""In characters. In a longer message, sentences that never mention the speaker are taken for pasted prose."""


def read(turn: Turn) -> list[Sentence]:
    if turn.verbatim:
        said = [words for words in sentences(turn.text) if is_english(words) and trimmed(words)]
        return [instruction(words) or Sentence(trimmed(as_speaker(words))) for words in said]
    chosen: list[Sentence] = []
    unparsed = Unparsed(turn.previous or "")
    may_answer = bool(turn.previous)
    may_describe = len(turn.text) <= _LONGEST_NOTE
    for at, typed in enumerate(_own_sentences(turn.text)):
        is_opening = at < 2 and not chosen
        if is_opening and may_answer:
            answer, rest = answer_in(turn.previous or "", typed)
            chosen += answer
            may_answer, typed = not without_opener(typed), rest
        if not typed:
            continue
        if is_opening and (revised := _revised(typed, turn.own_previous or "")):
            chosen += revised
            continue
        words = without_opener(with_topic(turn.previous, typed) if is_opening and turn.previous else typed)
        if (end := _end_of_speech(words)) is not None:
            return chosen + list(_stated(words[:end], turn, may_describe=False, follows=False))
        if taken := revisions.taken_back(words):
            retraction, words = taken
            if retraction.words:
                chosen.append(retraction)
            elif is_opening:
                chosen += revisions.applied_to_last(retraction, turn.own_previous or "")
            else:
                # What is forgotten may have been said before, too.
                chosen[-1:] = [
                    replace(retraction, words=s.words) for s in chosen[-1:] if retraction.purpose == "forget"
                ]
        # What follows a task ("Solve this.") is its input.
        may_describe = may_describe and not (at == 0 and words and asks(words) and words[-1].low != "?")
        stated = list(_stated(unparsed.resolve(words), turn, may_describe, follows=bool(chosen)))
        chosen += stated
        unparsed.note(words, is_parsed=bool(stated))
    return chosen


def _revised(typed: list[Word], own_previous: str) -> list[Sentence]:
    """A correction of the speaker's last turn."""
    if not own_previous:
        return []
    return revisions.corrected(typed, own_previous) or revisions.reversed_last(without_opener(typed), own_previous)


def _end_of_speech(words: list[Word]) -> int | None:
    """Where a game or a text to work on begins. The rest of the message belongs to it."""
    texts = lows(words)
    if fiction := phrases("fiction").find(texts):
        return fiction.start if "," in texts[: fiction.start] else 0
    return 0 if words and asks(words) and phrases("points_at_text").find(texts) else None


def _own_sentences(text: str) -> Iterator[list[Word]]:
    return (words for offset, line in own_lines(text) for words in sentences(line, offset) if is_english(words))


def _stated(words: list[Word], turn: Turn, may_describe: bool, follows: bool) -> Iterator[Sentence]:
    words = without_opener(words)
    if not phrases("reminder").at(lows(words)):
        words = without_opener(words[phrases("telling").at(lows(words)) :])
    texts = lows(words)
    if not words or (phrases("just_once").find(texts) and turn.intent != "command"):
        return
    for cut in (0, *(at + 1 for at, text in enumerate(texts[:40]) if text in (",", "so", "and", "-", "but"))):
        if command := instruction(without_opener(words[cut:]), turn.intent == "command" and not cut, cut > 0):
            yield from _stated(trimmed(words[: max(0, cut - 1)]), turn, may_describe, follows)
            yield command
            return
    for statement in statements(with_subject(words)):
        for part in spliced(statement):
            part = with_subject(_after_idle_talk(without_opener(part)))
            if len(part) > 1 and _may_hold_fact(part, may_describe, follows):
                follows = True
                yield Sentence(part)


def _after_idle_talk(words: list[Word]) -> list[Word]:
    """What follows "sounds good" or "I hope so", if it starts afresh."""
    texts = lows(words)
    if not (idle := phrases("idle").at(texts)):
        return words
    for at in range(idle + 1, len(words)):
        is_linked = texts[at] in ("i", "my", "we") and texts[at - 1] in _LINKS
        runs_on = texts[at] == "i" and (texts[at - 1] in _PRAISE or texts[at - 1] == "as")
        if is_linked or runs_on:
            return words[at:]
    return []


def _may_hold_fact(words: list[Word], may_describe: bool, follows: bool) -> bool:
    texts = lows(words)
    if not _SELF.isdisjoint(texts):
        return True
    if texts[0] in _OTHERS:
        return follows
    if not may_describe or "you" in texts or "your" in texts or texts[0] in ("there", "those"):
        return False
    if texts[0] in ("this", "that"):
        return not _VERDICTS.isdisjoint(texts)
    is_marked = any(text in _SHARED_THINGS or kind_of(text) for text in texts)
    return texts[0] == "the" or words[0].text[0].isupper() or is_marked or any(word.label for word in words)
