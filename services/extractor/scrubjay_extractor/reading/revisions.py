"""Sentences that take back or correct what was said: "forget that", "sorry, I meant Tuesday"."""

from collections.abc import Iterator
from dataclasses import replace

from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.reading.segments import without_opener
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import UNNAMED, Purpose, Sentence, Word, borrowed, lows, span_of, supplied, trimmed

_CLAUSE_WORDS = word_set("auxiliaries") | word_set("subject_pronouns")
_PREPOSITIONS = word_set("prepositions")
_ERASING = frozenset({"delete", "remove", "erase", "clear", "wipe", "ignore", "disregard"})
_LONGEST_CORRECTION = 4


def taken_back(words: list[Word]) -> tuple[Sentence, list[Word]] | None:
    """What the words ask to forget or withdraw, and the words that are left. None if they ask no such thing.

    The sentence is empty after a bare "forget that", which means the last thing said.
    """
    words = words[phrases("polite").at(lows(words)) :]
    texts = lows(words)
    purpose: Purpose = "forget" if phrases("forget").at(texts) else "withdraw"
    if not (length := phrases(purpose).at(texts)) or phrases("no_retraction").at(texts):
        return None
    end = next((at for at in range(length, len(texts)) if texts[at] in (",", "-", ":", "?")), len(texts))
    named = words[length:end]
    if tail := phrases("forget_tail").find(lows(named)):
        named = named[: tail.start]
    is_bare = phrases("last_said").at(lows(named)) == len(named)
    # "Delete the second row" and "remove that" are about the task at hand.
    is_memory = phrases("names_memory").find(texts) or (is_bare and texts[0] in ("ignore", "disregard"))
    if texts[0] in _ERASING and not is_memory:
        return None
    named = [] if is_bare else _as_topic(named[phrases("forget_lead").at(lows(named)) :])
    return Sentence(named, purpose, span_of(words[:end])), words[end:]


def applied_to_last(retraction: Sentence, own_previous: str) -> list[Sentence]:
    return [replace(retraction, words=said) for said in _said(own_previous)]


def corrected(typed: list[Word], own_previous: str) -> list[Sentence]:
    """The last statement withdrawn, and said again with the correction in place."""
    new, old = _correction(typed)
    if not 0 < len(new) <= _LONGEST_CORRECTION or not _CLAUSE_WORDS.isdisjoint(lows(new)):
        return []
    for said in reversed(list(_said(own_previous))):
        if place := _place_of(lows(old), said) if old else _place_for(new, said):
            anew = [*borrowed(said[: place.start]), *new, *borrowed(said[place.stop :])]
            return [Sentence(said, "withdraw", span_of(typed)), Sentence(anew, "state", span_of(typed))]
    return []


def _correction(typed: list[Word]) -> tuple[list[Word], list[Word]]:
    """What is right and, if it is named, what was wrong."""
    words = without_opener(typed)
    apologises = bool(phrases("slip").find(lows(typed[: len(typed) - len(words)])))
    announced = phrases("correction").at(lows(words))
    new = trimmed(words[announced or apologises * phrases("restating").at(lows(words)) :])
    if tail := phrases("correction_tail").find(lows(new)):
        new = new[: tail.start]
    texts = lows(new)
    if "not" in texts[1:]:
        cut = texts.index("not", 1)
        return trimmed(new[:cut]), trimmed(new[cut + 1 :])
    # After "sorry" or a star, a lone number, day or name is enough.
    is_value = all(_kind(word) or word.low in _PREPOSITIONS for word in new)
    return new if announced or (apologises and is_value) else [], []


def reversed_last(words: list[Word], own_previous: str) -> list[Sentence]:
    """A bare "not any more" withdraws the last thing said."""
    if not words or phrases("no_longer_so").at(lows(words)) < len(trimmed(words)):
        return []
    return [Sentence(said, "withdraw", span_of(words)) for said in list(_said(own_previous))[-1:]]


def _as_topic(words: list[Word]) -> list[Word]:
    """ "my address" or "where I live" as a statement with no value, so that its slot can be found."""
    texts = lows(words)
    if texts[:2] == ["where", "i"]:
        link = "" if texts[-1] in _PREPOSITIONS else "in" if texts[-1] == "live" else "at"
        return [*words[1:], *supplied(f"{link} {UNNAMED}")]
    if texts[:1] == ["my"] and texts[-1] == "allergy" and len(texts) > 2:
        return [*supplied("I have a"), *words[1:]]
    if texts[:1] == ["my"] and len(texts) <= _LONGEST_CORRECTION:
        return [*words, *supplied(f"is {UNNAMED}")]
    return words


def _said(text: str) -> Iterator[list[Word]]:
    for line in text.splitlines():
        for words in sentences(line):
            if words[-1].low != "?" and (said := borrowed(without_opener(words))):
                yield said


def _place_of(old: list[str], said: list[Word]) -> range:
    texts = lows(said)
    return next((range(at, at + len(old)) for at in range(len(texts)) if texts[at : at + len(old)] == old), range(0))


def _place_for(new: list[Word], said: list[Word]) -> range:
    """The last words of the same kind as the correction: a day for a day, a name for a name, else the last word."""
    texts, kind = lows(said), _kind(new[0])
    if new[0].low in texts[1:] and len(new) > 1:
        return range(texts.index(new[0].low, 1), len(texts))
    if new[-1].low in texts[1:] and len(new) > 1:
        end = texts.index(new[-1].low, 1) + 1
        return range(max(1, end - len(new)), end)
    alike = [at for at, word in enumerate(said) if at and kind and _kind(word) == kind]
    if not alike:
        return range(len(said) - 1, len(said)) if kind in ("", "name") and len(said) > 2 else range(0)
    start = alike[-1]
    while start - 1 in alike:
        start -= 1
    return range(start, alike[-1] + 1)


def _kind(word: Word) -> str:
    kind = kind_of(word.low)
    return "number" if kind == "time" else kind or ("name" if word.text[0].isupper() and word.low != "i" else "")
