"""Chooses and prepares the sentences of a turn. Parsing is the main cost, so most are dropped here."""

from collections.abc import Iterator

from scrubjay.candidates import Turn
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.reading import revisions
from scrubjay_extractor.reading.answers import answered
from scrubjay_extractor.reading.instructions import instruction
from scrubjay_extractor.reading.language import is_english
from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.reading.segments import asks, statements, without_opener
from scrubjay_extractor.reading.speech import own_lines
from scrubjay_extractor.reading.subjects import as_speaker, with_subject
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import Sentence, Word, lows, trimmed

_SELF = word_set("first_person")
_OTHERS = frozenset({"he", "she", "his", "her", "they", "their", "it"})
_SHARED_THINGS = word_set("systems") | word_set("occasions") | word_set("attributes")
_LONGEST_NOTE = 600
"""In characters. In a longer message, sentences that never mention the speaker are taken for pasted prose."""


def read(turn: Turn) -> list[Sentence]:
    if turn.verbatim:
        said = [words for words in sentences(turn.text) if is_english(words)]
        return [instruction(words) or Sentence(trimmed(as_speaker(words))) for words in said]
    chosen: list[Sentence] = []
    may_describe = len(turn.text) <= _LONGEST_NOTE
    for at, typed in enumerate(_own_sentences(turn.text)):
        if at == 0 and turn.previous and (statement := answered(turn.previous, typed)):
            chosen.append(Sentence(statement, span=(typed[0].start, typed[-1].end)))
            continue
        words = without_opener(typed)
        texts = lows(words)
        if fiction := phrases("fiction").find(texts):
            # All that follows is part of the game.
            return chosen + [
                Sentence(part) for part in statements(words[: fiction.start]) if "," in lows(words[: fiction.start])
            ]
        if words and asks(words) and phrases("points_at_text").find(texts):
            return chosen
        if turn.own_previous and at < 2 and (revised := _revision(words, turn.own_previous)):
            chosen += revised
            continue
        if retraction := revisions.taken_back(words, "" if chosen else turn.own_previous or ""):
            chosen += [Sentence(revisions.as_topic(s.words), s.purpose, s.span) for s in retraction[0]]
            words = without_opener(retraction[1])
        may_describe = may_describe and not (at == 0 and words and asks(words) and texts[-1] != "?")
        chosen += _stated(words, turn, may_describe, follows=bool(chosen))
    return chosen


def _own_sentences(text: str) -> Iterator[list[Word]]:
    return (words for offset, line in own_lines(text) for words in sentences(line, offset) if is_english(words))


def _revision(words: list[Word], own_previous: str) -> list[Sentence]:
    return revisions.corrected(words, own_previous) or revisions.reversed_last(words, own_previous)


def _stated(words: list[Word], turn: Turn, may_describe: bool, follows: bool) -> Iterator[Sentence]:
    words = without_opener(words[phrases("telling").at(lows(words)) :])
    if not words:
        return
    texts = lows(words)
    for cut in (0, *(at + 1 for at, text in enumerate(texts[:40]) if text in (",", "so", "and", "-", "but"))):
        if command := instruction(without_opener(words[cut:]), turn.intent == "command" and not cut, cut > 0):
            yield from _stated(trimmed(words[: max(0, cut - 1)]), turn, may_describe, follows)
            yield command
            return
    for part in statements(with_subject(words)):
        part = with_subject(without_opener(part))
        if len(part) > 1 and _may_hold_fact(part, may_describe, follows):
            yield Sentence(part)


def _may_hold_fact(words: list[Word], may_describe: bool, follows: bool) -> bool:
    texts = lows(words)
    if idle := phrases("idle").at(texts):
        return any(
            text in ("i", "my", "we") and texts[at - 1] in (",", "but", "and", "because", "since")
            for at, text in enumerate(texts)
            if at > idle
        )
    if not _SELF.isdisjoint(texts):
        return True
    if texts[0] in _OTHERS:
        return follows
    if not may_describe or "you" in texts or "your" in texts or texts[0] in ("that", "this", "there", "those"):
        return False
    return (
        texts[0] == "the"
        or words[0].text[0].isupper()
        or any(text in _SHARED_THINGS or kind_of(text) for text in texts)
    )
