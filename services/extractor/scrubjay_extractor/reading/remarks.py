"""The parts of a sentence that might end an earlier memory. The store's judge decides, so this errs towards keeping."""

from collections.abc import Iterator
from itertools import groupby

from scrubjay_extractor.reading.requests import statements
from scrubjay_extractor.reading.selection import after_pleasantry, as_meant, what_is_told
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.openers import without_leading, without_opener
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    DETERMINERS,
    EMPTY_WORDS,
    FIRST_PERSON,
    LISTENER,
    NEGATIONS,
    QUESTION_WORDS,
    SUBJECT_PRONOUNS,
)
from scrubjay_extractor.text.words import Word, has_gap, low_at, lows, trimmed

_NO_TOPICS = (
    EMPTY_WORDS
    | LISTENER
    | word_set("evasions")
    | word_set("pleasantries")
    | word_set("fillers")
    | NEGATIONS
    | {"said", "says"}
)
_OPENS_OBJECT = DETERMINERS | QUESTION_WORDS | SUBJECT_PRONOUNS | {"me", "if", "whether"}
_LINKS = frozenset({",", "-", "but", "and", "so"})
_LONGEST = 300
"""In characters."""


def remarks_in(words: list[Word], *, may_describe: bool) -> Iterator[list[Word]]:
    """`may_describe`: a remark need not mention the speaker."""
    if not may_describe and FIRST_PERSON.isdisjoint(lows(words)):
        return
    words = as_meant(words)
    bare = without_opener(words)
    for statement in _told(what_is_told(bare)):
        if statement and statement[0] is bare[0]:  # an "actually" or a "speaking of the car" helps the judge
            statement = [*words[: len(words) - len(bare)], *statement]
        for stretch in _between_gaps(statement):
            yield from (piece for piece in _cut(trimmed(stretch)) if has_topic(piece))


def _between_gaps(words: list[Word]) -> list[list[Word]]:
    if not has_gap(words):
        return [words]
    return [list(stretch) for withheld, stretch in groupby(words, lambda word: has_gap([word])) if not withheld]


def _told(words: list[Word]) -> list[list[Word]]:
    """Without what only asks, supposes or is polite."""
    texts = lows(words)
    if not words or phrases("supposing").at(texts) or phrases("just_once").find(texts):
        return []
    if phrases("undoing").at(lows(without_leading("polite", words))) or _opens_with_noun(texts):
        return [trimmed(words)]
    told = (
        after_pleasantry(said[:-1] if low_at(said, len(said) - 1) in _LINKS else said) for said in statements(words)
    )
    return [statement for statement in told if not {"if", "would"}.issubset(lows(statement))]


def _opens_with_noun(texts: list[str]) -> bool:
    """ "Book club is off" is no request, though "book" can open one."""
    is_statement = texts[-1] != "?" and texts[0] not in AUXILIARIES | QUESTION_WORDS
    verb = next((at for at, text in enumerate(texts[:4]) if text in ("is", "'s", "was", "has", "got")), 0)
    return is_statement and verb > 0 and _OPENS_OBJECT.isdisjoint(texts[:verb])


def has_topic(words: list[Word]) -> bool:
    return len(words) > 1 and any(word.low not in _NO_TOPICS and not word.is_mark for word in words)


def _cut(words: list[Word]) -> Iterator[list[Word]]:
    """Pieces that the judge can read whole, each ending before a comma or a conjunction where there is one."""
    while words and words[-1].end - words[0].start > _LONGEST:
        fitting = sum(word.end - words[0].start <= _LONGEST for word in words)
        end = next((at for at in range(fitting, fitting // 3, -1) if words[at].low in _LINKS), fitting)
        yield trimmed(words[:end])
        words = trimmed(words[end or 1 :])
    yield words
