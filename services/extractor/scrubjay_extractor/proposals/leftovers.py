"""What no rule could read, word for word: "boiler's broken again", "tests run with tox", "less waffle please"."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from scrubjay.candidates import REDACTED, Candidate, Turn
from scrubjay_extractor.claims.lifetime import has_no_end
from scrubjay_extractor.proposals.whole import as_written
from scrubjay_extractor.reading.details import filled_in
from scrubjay_extractor.reading.remarks import has_topic
from scrubjay_extractor.reading.subjects import looks_past
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_leading, without_opener
from scrubjay_extractor.text.vocabulary import LISTENER
from scrubjay_extractor.text.words import Word, capitalised, has_gap, lows, span_of, trimmed

_MOST, _MOST_WORDS = 8, 30
_OPENING_NO_NEWS = ("idle", "leaning", "supposing")
_JOINTS = frozenset({",", "-", "and", "but", "so"})


def with_leftovers(turn: Turn, told: list[list[Word]], found: list[Candidate]) -> list[Candidate]:
    """A doubtful clause that is only a part of its stretch gives way to the whole."""
    sure = [candidate.span for candidate in found if candidate.requested or not candidate.doubtful]
    for words in [words for said in told for words in _unread(said, sure) if _may_matter(turn, words)][:_MOST]:
        parts = [candidate for candidate in found if candidate.span[0] in range(*span_of(words))]
        if any(not _is_within(word, [part.span for part in parts]) for word in words if word.low not in _JOINTS):
            found = [*(candidate for candidate in found if candidate not in parts), _whole(turn, words)]
    return found


def _is_within(word: Word, spans: list[tuple[int, int]]) -> bool:
    return any(start <= word.start < end for start, end in spans)


def _unread(said: list[Word], taken: list[tuple[int, int]]) -> Iterator[list[Word]]:
    """The whole sentence, or stretches that a comma or a conjunction sets off from what was read."""
    for is_read, run in groupby(said, lambda word: _is_within(word, taken) or word.low == REDACTED):
        first, last = (words := list(run))[0], words[-1]
        if not is_read and (first is said[0] or first.low in _JOINTS) and (last is said[-1] or last.low in _JOINTS):
            words = trimmed(without_opener(words[:-1] if last.low in _JOINTS else words))
            yield words if phrases("habit_of_listener").at(lows(words)) else trimmed(without_leading("polite", words))


def _may_matter(turn: Turn, words: list[Word]) -> bool:
    """Among people, most of what is about "you" or "it" is a response. To an assistant, it is often a rule."""
    texts = lows(words)
    if len(words) > _MOST_WORDS or not has_topic(words) or has_gap(words) or filled_in(words):
        return False
    if any(phrases(kind).at(texts) for kind in _OPENING_NO_NEWS) or phrases("just_once").find(texts):
        return False
    is_to_a_person = turn.speaker and (phrases("pointing").at(texts) or not LISTENER.isdisjoint(texts))
    is_response = is_to_a_person or phrases("no_news").find(texts)
    return not is_response or bool(phrases("habit_of_listener").find(texts))


def _whole(turn: Turn, words: list[Word]) -> Candidate:
    span, texts = span_of(words), lows(words)
    whole = replace(as_written(turn, capitalised(turn.text[slice(*span)]), span, words), doubtful=True)
    day = None if any(map(looks_past, texts)) or has_no_end(texts, turn.said_at.date()) else whole.event_date
    is_ahead = day and day > turn.said_at.date()
    return replace(whole, lasts="planned", until=day) if is_ahead else replace(whole, event_date=day)
