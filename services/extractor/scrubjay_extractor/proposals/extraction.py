"""Builds a turn's candidates and retractions from its parsed sentences."""

import re
from collections.abc import Iterator

from scrubjay.candidates import Candidate, Extraction, Retraction, Turn
from scrubjay_extractor import guards
from scrubjay_extractor.claims.interpretation import meaning_of
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.tasks import task_in
from scrubjay_extractor.grammar.lists import itemised
from scrubjay_extractor.grammar.pronouns import Antecedents
from scrubjay_extractor.grammar.relatives import relatives
from scrubjay_extractor.grammar.splitting import clauses
from scrubjay_extractor.proposals.commands import command_of
from scrubjay_extractor.proposals.foreign import foreign_sentences
from scrubjay_extractor.proposals.leftovers import with_leftovers
from scrubjay_extractor.proposals.remarks import remarks_of
from scrubjay_extractor.proposals.retractions import retraction_of
from scrubjay_extractor.proposals.statements import Proposal, stated, to_do
from scrubjay_extractor.proposals.tastes import with_turnabouts
from scrubjay_extractor.proposals.whole import with_requested
from scrubjay_extractor.reading.reader import Reading
from scrubjay_extractor.reading.requests import asks_anything
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.words import Sentence, has_gap, lows, span_of

_LONG, _LONG_REPLY = 220, 600
_REQUEST_WITHIN = 200
"""How many characters after "I need to …" may hold the request that it leads up to."""


def extraction_of(turn: Turn, reading: Reading) -> Extraction:
    antecedents = Antecedents()
    proposals = [proposal for sentence in reading.sentences for proposal in proposals_in(turn, sentence, antecedents)]
    named = {word for p in proposals if isinstance(p, Candidate) for word in re.findall(r"\w+", p.fact.lower())}
    relatives_by_noun = _taken_for_granted(turn, reading.sentences)
    proposals += [relative for noun, relative in relatives_by_noun.items() if noun not in named]
    candidates = tuple(with_turnabouts(turn, reading.remarks, [p for p in proposals if isinstance(p, Candidate)]))
    takes_up_advice = len(turn.previous or "") > _LONG_REPLY and len(turn.text) > _LONG / 2
    return Extraction(
        tuple(with_leftovers(turn, reading.told, with_requested(turn, reading.requested, candidates))),
        tuple(proposal for proposal in proposals if isinstance(proposal, Retraction)),
        remarks_of(turn, reading.remarks, [candidate for candidate in candidates if not candidate.doubtful]),
        implied=tuple(relative for noun, relative in relatives_by_noun.items() if noun in named),
        foreign=tuple(foreign_sentences(turn)),
        speaker=turn.speaker,
        setting="task" if reading.asks or takes_up_advice else "long" if len(turn.text) > _LONG else "brief",
    )


def proposals_in(turn: Turn, sentence: Sentence, antecedents: Antecedents) -> Iterator[Proposal]:
    if sentence.purpose == "instruct":
        if turn.verbatim or not has_gap(sentence.words):
            yield command_of(turn, sentence)
        return
    meanings = [
        meaning_of(item, turn.speaker, turn.said_at.date())
        for clause in clauses(sentence.words)
        for item in itemised(antecedents.resolve(clause))
    ]
    if sentence.purpose != "state":
        yield retraction_of(turn, sentence, meanings)
        return
    for meaning in meanings:
        if _is_to_do(turn, meaning):
            yield to_do(turn, meaning, sentence.span or _span(meaning))
        elif turn.verbatim or guards.is_readable(meaning):
            yield from stated(turn, meaning, sentence.span or _span(meaning))


def _is_to_do(turn: Turn, meaning: Meaning) -> bool:
    if not (task := task_in(meaning)) or turn.verbatim:
        return bool(task)
    if not guards.is_readable(meaning):
        return False
    if meaning.day or phrases("this_period").find(lows(task)):
        return True
    end = span_of(task)[1]
    return task[0].low not in word_set("for_assistants") and not asks_anything(turn.text[end : end + _REQUEST_WITHIN])


def _taken_for_granted(turn: Turn, sentences: list[Sentence]) -> dict[str, Candidate]:
    """The "I have a sister" in "my sister", by its noun."""
    found: dict[str, Candidate] = {}
    for clause in (clause for said in sentences if said.purpose == "state" for clause in relatives(said.words)):
        noun = clause.rest[-1]
        if noun.low not in found and noun.end > noun.start:
            for proposal in stated(turn, meaning_of(clause, turn.speaker, turn.said_at.date()), span_of(clause.rest)):
                if isinstance(proposal, Candidate):
                    found[noun.low] = proposal
    return found


def _span(meaning: Meaning) -> tuple[int, int]:
    """A clause that borrows its subject points at its own words only, so that erasing it spares its neighbour."""
    return span_of(meaning.clause.own or meaning.clause.words)
