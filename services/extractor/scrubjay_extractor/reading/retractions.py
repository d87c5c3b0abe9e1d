"""Sentences that take back what was said: "forget that", "just kidding"."""

from dataclasses import replace
from itertools import groupby

from scrubjay_extractor.reading.previous import own_sentences_before
from scrubjay_extractor.reading.requests import asks, statements
from scrubjay_extractor.reading.selection import selected
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_leading, without_opener
from scrubjay_extractor.text.vocabulary import PREPOSITIONS
from scrubjay_extractor.text.words import UNNAMED, Purpose, Sentence, Word, lows, span_of, supplied, trimmed

_ERASING = frozenset({"delete", "remove", "erase", "clear", "wipe", "ignore", "disregard"})
_LONGEST_TOPIC = 4


def taken_back(words: list[Word]) -> tuple[Sentence, list[Word]] | None:
    """What the words ask to forget or withdraw, and the words that are left. None if they ask no such thing.

    The sentence is empty after a bare "forget that", which means the last thing said.
    """
    words = without_leading("polite", words)
    texts = lows(words)
    if (lifted := phrases("no_more_reminders").at(texts)) and (task := trimmed(words[lifted:])):
        return Sentence(task, "call_off", span_of(words)), []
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
    named = [] if is_bare else _as_topic(without_leading("forget_lead", named))
    return Sentence(named, purpose, span_of(words[:end])), words[end:]


def applied_to_last(retraction: Sentence, left: list[Word], own_previous: str) -> list[Sentence]:
    """What a bare "forget that" takes back. After a request, "scratch that" or "forget that, do this" drops only it."""
    before = own_sentences_before(own_previous)
    has_asked = bool(before) and (before[-1][-1].low == "?" or list(statements(before[-1])) != [trimmed(before[-1])])
    said = [part for words in before for part in selected(words, is_command=False, may_describe=True, follows=True)]
    is_request = has_asked and not (said and said[-1].purpose == "instruct")
    if is_request and (retraction.purpose == "withdraw" or asks(without_opener(left))):
        return []
    read = {word for part in said for word in part.words}
    unread = (list(run) for words in before for is_read, run in groupby(words, read.__contains__) if not is_read)
    left_over = (trimmed(without_leading("polite", without_opener(run))) for run in unread if run[-1].low != "?")
    return [replace(retraction, words=words) for words in (*(part.words for part in said), *left_over) if words[1:]]


def _as_topic(words: list[Word]) -> list[Word]:
    """ "my address" or "where I live" as a statement with no value, so that its slot can be found."""
    texts = lows(words)
    if texts[:2] == ["where", "i"]:
        link = "" if texts[-1] in PREPOSITIONS else "in" if texts[-1] == "live" else "at"
        return [*words[1:], *supplied(f"{link} {UNNAMED}")]
    if texts in (["my", "allergy"], ["my", "allergies"]):
        return supplied(f"I am allergic to {UNNAMED}")
    if texts[:1] == ["my"] and texts[-1] == "allergy":
        return [*supplied("I have a"), *words[1:]]
    if texts[:1] == ["my"] and len(texts) <= _LONGEST_TOPIC:
        return [*words, *supplied(f"is {UNNAMED}")]
    return words
