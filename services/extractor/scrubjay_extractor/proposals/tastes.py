"""A change of taste is kept as its whole sentence, because neither clause makes sense alone."""

import re
from dataclasses import replace

from scrubjay.candidates import Candidate, Turn
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.words import Word, lows, span_of

_POINTS_BACK = re.compile(r"\b(?:it(?!['’]s)|them|him|his|her|their|that|those)\b", re.IGNORECASE)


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
        lasts="lasting",
        until=None,
    )
    return [whole if candidate is former else candidate for candidate in candidates if candidate not in after]
