"""Builds a turn's candidates and retractions from its parsed sentences."""

import re
from collections.abc import Iterator

from scrubjay.candidates import Candidate, Extraction, Retraction, Turn
from scrubjay_extractor import guards
from scrubjay_extractor.claims.interpretation import meaning_of
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.grammar.lists import itemised
from scrubjay_extractor.grammar.pronouns import Antecedents
from scrubjay_extractor.grammar.relatives import relatives
from scrubjay_extractor.grammar.splitting import clauses
from scrubjay_extractor.proposals.commands import command_of
from scrubjay_extractor.proposals.retractions import retraction_of
from scrubjay_extractor.proposals.statements import Proposal, stated
from scrubjay_extractor.text.words import Sentence, span_of


def extraction_of(turn: Turn, sentences: list[Sentence]) -> Extraction:
    antecedents = Antecedents()
    proposals = [proposal for sentence in sentences for proposal in _proposals(turn, sentence, antecedents)]
    if not turn.verbatim:
        proposals += _taken_for_granted(turn, sentences, [p for p in proposals if isinstance(p, Candidate)])
    return Extraction(
        tuple(proposal for proposal in proposals if isinstance(proposal, Candidate)),
        tuple(proposal for proposal in proposals if isinstance(proposal, Retraction)),
    )


def _proposals(turn: Turn, sentence: Sentence, antecedents: Antecedents) -> Iterator[Proposal]:
    if sentence.purpose == "instruct":
        if turn.verbatim or not guards.has_gap(sentence.words):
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
    for meaning in meanings if turn.verbatim else guards.admitted(meanings):
        yield from stated(turn, meaning, sentence.span or _span(meaning))


def _taken_for_granted(turn: Turn, sentences: list[Sentence], found: list[Candidate]) -> Iterator[Proposal]:
    """A relative whom no other memory of the turn names."""
    named = {word for candidate in found for word in re.findall(r"\w+", candidate.fact.lower())}
    for sentence in sentences:
        if sentence.purpose != "state":
            continue
        for clause in relatives(sentence.words):
            noun = clause.rest[-1]
            if noun.low not in named and noun.end > noun.start:
                named.add(noun.low)
                yield from stated(turn, meaning_of(clause, turn.speaker, turn.said_at.date()), span_of(clause.rest))


def _span(meaning: Meaning) -> tuple[int, int]:
    """A clause that borrows its subject points at its own words only, so that erasing it spares its neighbour."""
    return span_of(meaning.clause.own or meaning.clause.words)
