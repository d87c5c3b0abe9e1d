"""What a line needs beside it: the words that it leans on, and what its speaker said later on its subject.

The judge ends a memory only when it is sure, and much of what a block quotes is no memory. A reader who has "my
boyfriend Callum" and, a month on, "Callum moved out" needs no verdict.
"""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import islice

import numpy as np

from scrubjay.english.everyday import telling_stems
from scrubjay.english.signs import denies, goes_back, sets_now_against_before
from scrubjay_store.domain.records import Message
from scrubjay_store.index.columns import best_first
from scrubjay_store.index.query import OTHERS
from scrubjay_store.reading.context.lines import Later, Line, joined, written
from scrubjay_store.reading.context.offers import Offer, Offers
from scrubjay_store.reading.context.sentences import MAX_CHARACTERS
from scrubjay_store.reading.context.trust import section_of

LINES_FOLLOWED, SEQUELS_A_LINE = 16, 2
PAUSE = timedelta(hours=1)
"""What is said sooner is mostly more of the same."""
RARE_WORD = 0.3
"""What it adds to a cosine that no other message has a word that these two share."""
SPREAD = 0.09
"""Of the cosines between unrelated messages."""
MARGIN_FOR_A_NOTE = 0.22
"""A note on a standing request goes into every prompt, so its sequel must be nearer by this much."""
LEANING_WORDS = 10
"""A longer line mostly says for itself what its pronouns stand for."""
TURNS_BACK, LEAD_IN_CHARACTERS = 4, 160

_SOMEONE = re.compile(r"\b(?:s?he|s?hes|him|his|her)\b", re.IGNORECASE)
_SOMETHING = re.compile(r"^\W*(?:they|\w+ (?:it|them))\b|\b(?:it|them)(?:,|\W*$)", re.IGNORECASE)
_NAME = re.compile(r"[a-z,] [A-Z][a-z]")


class Surroundings:
    def __init__(self, users: Sequence[Offers], in_prompt: Collection[str] = ()) -> None:
        self._users, self._in_prompt = users, set(in_prompt)

    def sequels(self, lines: Sequence[Line]) -> Iterator[Offer]:
        for offers, message, line in self._said(lines[:LINES_FOLLOWED]):
            for later in islice(_later_on_its_subject(offers, message, line), SEQUELS_A_LINE):
                yield from filter(self.is_news, _telling(offers, later, line))

    def lead_ins(self, lines: Sequence[Line]) -> Iterator[Offer]:
        """For each line with a pronoun that stands for nothing in it, the sentence before."""
        for offers, message, line in self._said(lines[:LINES_FOLLOWED]):
            if _leans(line):
                yield from filter(self.is_news, islice(_before(offers, message, line), 1))

    def noted(self, line: Line) -> Line:
        """A line under a heading has no place among the days, so it takes its surroundings as notes."""
        for offers, message, _ in self._said([line]):
            if _leans(line) and (before := _quoted(_before(offers, message, line), LEAD_IN_CHARACTERS)):
                line = replace(line, notes=(f'after "{"".join(joined(before[::-1]))}"', *line.notes))
            if line.later or line.section == "profile":
                continue
            for later in islice(_later_on_its_subject(offers, message, line, MARGIN_FOR_A_NOTE), 1):
                telling = _telling(offers, later, line)
                is_repeat = any(offers.user.public(m) in line.memory_ids for one in telling for m in one.memories)
                if not is_repeat and _may_amend(later, telling) and (said := _quoted(telling, MAX_CHARACTERS)):
                    span, words = (said[0].span[0], said[-1].span[1]), " ".join(one.words for one in said)
                    line = replace(line, later=Later(later.key, span, f"on {written(said[0].day)}", words, "then"))
        return line

    def is_news(self, offer: Offer) -> bool:
        """Whether the prompt lacks it."""
        sources = (offer.user.trust.finder.cached.messages.get(m.sources[0].message) for m in offer.memories)
        said = offer.message or next(sources, None)
        return said is None or said.text not in self._in_prompt

    def _said(self, lines: Iterable[Line]) -> Iterator[tuple[Offers, Message, Line]]:
        """Those that a user said in chat."""
        for line in lines:
            for offers in self._users:
                message = offers.user.trust.finder.cached.messages.get(line.message)
                if message and message.role == "user" and not message.origin.verbatim:
                    yield offers, message, line


def _leans(line: Line) -> bool:
    if len(line.words.split()) > LEANING_WORDS:
        return False
    names_someone = OTHERS.search(line.words.lower()) or _NAME.search(line.words)
    return bool(_SOMETHING.search(line.words) or (_SOMEONE.search(line.words) and not names_someone))


def _may_amend(later: Message, telling: list[Offer]) -> bool:
    is_request = any(section_of(memory) == "instructions" for offer in telling for memory in offer.memories)
    return is_request or any(sign(later.text) for sign in (sets_now_against_before, denies, goes_back))


def _before(offers: Offers, message: Message, line: Line) -> Iterator[Offer]:
    """The speaker's sentences before the line, in that sitting, the latest first."""
    trust, turn = offers.user.trust, message
    for _ in range(TURNS_BACK + 1):
        if turn.voice == message.voice and trust.passes(turn):
            said = reversed(offers.of_message(turn))
            yield from (offer for offer in said if turn is not message or offer.span[1] <= line.span[0])
        if not (earlier := trust.neighbour(turn, "before")) or message.said_at - earlier.said_at > PAUSE:
            return
        turn = earlier


def _quoted(offers: Iterable[Offer], characters: int) -> list[Line]:
    """As many of the first as fit."""
    lines: list[Line] = []
    for line in filter(None, (offer.quoted() for offer in offers)):
        if (characters := characters - len(line.words)) < 0:
            break
        lines.append(line)
    return lines


def _telling(offers: Offers, later: Message, line: Line) -> list[Offer]:
    """All of a short message, or the sentence that has most of the line's terms."""
    said = offers.of_message(later)
    is_short = len(later.text) <= MAX_CHARACTERS
    return said if is_short else sorted(said, key=lambda offer: -len(offer.terms & line.terms))[:1]


def _later_on_its_subject(offers: Offers, message: Message, line: Line, margin: float = 0) -> Iterator[Message]:
    """The speaker's messages that come nearer to it than the nearest of so many would by chance."""
    cached = offers.user.trust.finder.cached
    table = cached.index.messages
    of, row = table.columns, table.rows[message.key]
    own = offers.user.trust.passing_messages & ~of["assistant"] & (of["speaker"] == of["speaker"][row])
    later = own & (of["moment"] > (message.said_at + PAUSE).timestamp())
    if message.origin.project and not offers.user.trust.finder.options.project:
        later &= table.labelled("project", message.origin.project)
    if not later.any():
        return
    cosines = table.cosines(table.vectors_at(np.array([row]))[0])
    hits = table.postings.find(sorted(set(telling_stems(line.words))), own)
    rarity = np.zeros(len(cosines), np.float32)
    np.maximum.at(rarity, hits.rows, 1 / np.maximum(hits.frequencies[hits.terms] - 1, 1))
    nearness = cosines + RARE_WORD * rarity
    by_chance = cosines[own].mean() + SPREAD * math.sqrt(2 * math.log(10 + later.sum()))
    for found in best_first(nearness, later & (nearness > by_chance + margin), table.keys.__getitem__):
        yield cached.messages[table.keys[found]]
