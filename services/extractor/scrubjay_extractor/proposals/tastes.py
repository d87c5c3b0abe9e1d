"""Tastes that are kept as the whole sentence, because no clause of it makes sense alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from scrubjay.candidates import IMPORTANCES, Candidate, Position, Turn
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.proposals.whole import as_written
from scrubjay_extractor.text.keys import essential, key
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.vocabulary import CONDITIONS, EMPTY_WORDS, LISTENER
from scrubjay_extractor.text.words import Word, capitalised, low_at, lows, span_of

_POINTS_BACK = re.compile(r"\b(?:it(?!['’]s)|them|him|his|her|their|that|those)\b", re.IGNORECASE)
_AFTER_GAP = frozenset({"", ",", "-", "is", "are", "so", "because"})
_UNTOLD = LISTENER | CONDITIONS | {"what", "whatever", "something", "anything", "would", "will"}


def with_turnabouts(turn: Turn, said: list[list[Word]], candidates: list[Candidate]) -> list[Candidate]:
    """Either half of "I used to dislike opera, but I've grown to love it" would mislead."""
    for words in map(without_opener, said):
        texts = lows(words)
        if (former := phrases("former_taste").find(texts)) and "but" in texts[former.stop :]:
            but = words[texts.index("but", former.stop)]
            candidates = _joined(turn, candidates, words[former.start], but, span_of(words)[1])
    return candidates


def _joined(turn: Turn, candidates: list[Candidate], used: Word, but: Word, end: int) -> list[Candidate]:
    before = [c for c in candidates if c.span[0] <= used.start < c.span[1]]
    after = [c for c in candidates if but.end <= c.span[0] < end]
    others = [c for c in after if not _POINTS_BACK.search(turn.text, *c.span)]
    if len(before) != 1 or before[0].span[1] > but.start or any({"preference", "profile"} & {*c.tags} for c in others):
        return candidates  # what follows is a claim of its own
    after = [c for c in after if c not in others]
    (former,) = before
    # "I love opera now", with its pronoun resolved, says in which slot the whole belongs.
    present = next((c for c in after if not _POINTS_BACK.search(c.fact) and "preference" in c.tags), former)
    whole = replace(
        present,
        fact=former.fact + turn.text[former.span[1] : end],
        span=(former.span[0], end),
        ends=tuple(
            ended for ended in dict.fromkeys((*former.ends, *present.ends)) if ended.slot != present.position.slot
        ),
        lasts="lasting",
        until=None,
    )
    return [whole if candidate is former else candidate for candidate in candidates if candidate not in after]


def tastes_told_backwards(turn: Turn, said: list[list[Word]], found: Sequence[Candidate]) -> Iterator[Candidate]:
    """The object stands before the verb: "That reminds me of Oslo, a city I love"."""
    for words in map(without_opener, said):
        texts = lows(words)
        taste = phrases("tells_taste").find(texts)
        if not taste or low_at(words, taste.stop) not in _AFTER_GAP or not _UNTOLD.isdisjoint(texts):
            continue
        named = [word for word in essential(words) if word not in words[taste.start : taste.stop]]
        is_read = any(c.span[0] <= words[taste.stop - 1].start < c.span[1] for c in found)
        if taste.start > 1 and not is_read and sum(word.low not in EMPTY_WORDS for word in named) > 1:
            span = span_of(words)
            yield replace(
                as_written(turn, capitalised(turn.text[span[0] : span[1]]), span),
                importance_score=IMPORTANCES["preference"],
                tags=("preference",),
                position=Position(f"{speaker_subject(turn.speaker).key}|states|{key(essential(words))}"),
            )
