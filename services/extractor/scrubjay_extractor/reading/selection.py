"""What is worth parsing in one sentence: its instruction, and the statements that may hold a fact."""

from collections.abc import Iterator

from scrubjay.english.numbers import number
from scrubjay.english.small_talk import is_small_talk
from scrubjay_extractor.reading.instructions import instruction, is_reminder
from scrubjay_extractor.reading.introductions import introduced
from scrubjay_extractor.reading.joined import unjoined
from scrubjay_extractor.reading.requests import statements
from scrubjay_extractor.reading.splices import spliced
from scrubjay_extractor.reading.subjects import with_subject
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_leading, without_opener
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import ATTRIBUTES, FIRST_PERSON, LISTENER, OCCASIONS, OPENS_OWN_CLAUSE, SYSTEMS
from scrubjay_extractor.text.words import Sentence, Word, low_at, lows, trimmed

_OTHERS = frozenset({"he", "she", "his", "her", "they", "their", "it"})
_SHARED_THINGS = SYSTEMS | OCCASIONS | ATTRIBUTES
_LINKS = frozenset({",", "-", "but", "because", "since", "though", "why", "now", "so", "that", "as"})
_BEFORE_INSTRUCTION = frozenset({",", "so", "and", "-", "but"})
_SETTINGS = frozenset({"in", "for", "at", "on"})
_LATEST_INSTRUCTION = 40
"""How many words may come before one."""


def selected(words: list[Word], *, is_command: bool, may_describe: bool, follows: bool) -> Iterator[Sentence]:
    """`is_command`: the caller says so. `may_describe`: a statement need not mention the speaker. `follows`: someone
    else may have been named, whom a "she" or a bare "11, deaf" would be about.
    """
    words = without_opener(as_meant(words))
    words = words if is_reminder(words) else what_is_told(words)
    if not (texts := lows(words)) or (phrases("just_once").find(texts) and not is_command):
        return
    for cut in (0, *(at + 1 for at, text in enumerate(texts[:_LATEST_INSTRUCTION]) if text in _BEFORE_INSTRUCTION)):
        if command := instruction(without_opener(words[cut:]), declared=is_command and not cut, midway=cut > 0):
            before = trimmed(words[: max(0, cut - 1)])
            if low_at(before, 0) in _SETTINGS and "i" not in lows(before) and not is_reminder(command.words):
                return  # "In emails, always be formal" is left over whole
            yield from selected(before, is_command=is_command, may_describe=may_describe, follows=follows)
            yield command
            return
    for statement in statements(with_subject(words)):
        for part in _parts(statement, follows):
            if len(part) > 1 and _may_hold_fact(part, may_describe, follows):
                follows = True
                yield Sentence(part)


def as_meant(words: list[Word]) -> list[Word]:
    """ "I live on Mars, just kidding, I live in Oslo" """
    denial = phrases("not_meant").find(lows(words))
    is_denied = denial.start and low_at(words, denial.stop) in ("", ",", "-", "i")
    return trimmed(words[denial.stop :]) if is_denied else words


def what_is_told(words: list[Word]) -> list[Word]:
    """ "Did I mention that I'm vegan?" asks nothing."""
    told = without_leading("telling", words)
    is_one_claim = len(told) < len(words) and low_at(told, 0) in OPENS_OWN_CLAUSE and "," not in lows(told)
    return without_opener(trimmed(told) if is_one_claim else told)


def _parts(statement: list[Word], follows: bool) -> Iterator[list[Word]]:
    for piece in spliced(statement):
        for part in introduced(piece, may_be_bare=not follows):
            yield from map(with_subject, unjoined(with_subject(after_pleasantry(what_is_told(without_opener(part))))))


def after_pleasantry(words: list[Word]) -> list[Word]:
    """The "I sold the car" of "I'm glad I sold the car". "That makes six visits" is no pleasantry."""
    texts = lows(words)
    if not (idle := phrases("idle").at(texts)) or phrases("ambition").at(texts, idle):
        return words
    if texts[0] == "that" and (any(map(number, texts)) or phrases("tells_taste").find(texts)):
        return words
    is_unreal = texts[idle - 1] in ("hope", "wish", "wonder", "let")
    fresh = (at for at in range(idle, len(words)) if texts[at - 1] in _LINKS or (at <= idle + 1 and not is_unreal))
    starts = (at for at in fresh if texts[at] in OPENS_OWN_CLAUSE and (at > idle or texts[at - 1] != "for"))
    return words[next(starts, len(words)) :]


def _may_hold_fact(words: list[Word], may_describe: bool, follows: bool) -> bool:
    texts = lows(words)
    is_one_clause = _LINKS.isdisjoint(texts) and sum(text in OPENS_OWN_CLAUSE for text in texts) < 2
    if is_one_clause and {"my", "and"}.isdisjoint(texts) and not LISTENER.isdisjoint(texts[:5]):
        return False  # a guard would drop it after the parse
    if not FIRST_PERSON.isdisjoint(texts) or phrases("taste_of_mine").at(texts):
        return True
    if texts[0] in _OTHERS:
        return follows
    if not may_describe or not LISTENER.isdisjoint(texts) or texts[0] in ("there", "those", "this", "that"):
        return False
    is_marked = any(word.label or word.low in _SHARED_THINGS or kind_of(word.low) for word in words)
    return (texts[0] == "the" or words[0].text[0].isupper() or is_marked) and not is_small_talk(" ".join(texts))
