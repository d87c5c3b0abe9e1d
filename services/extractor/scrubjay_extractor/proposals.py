"""Builds a turn's candidates and retractions from its parsed sentences."""

import re
from collections.abc import Iterator

from scrubjay.candidates import Candidate, Extraction, Position, Retraction, Turn
from scrubjay_extractor import guards
from scrubjay_extractor.claims.endings import endings
from scrubjay_extractor.claims.instructions import instruction_claim, is_reminder, reminder_claim
from scrubjay_extractor.claims.keys import essential, stem
from scrubjay_extractor.claims.meaning import Meaning, meaning_of
from scrubjay_extractor.claims.positions import position_of
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.dates import find_date
from scrubjay_extractor.grammar.lists import itemised
from scrubjay_extractor.grammar.pronouns import Antecedents
from scrubjay_extractor.grammar.relatives import relatives
from scrubjay_extractor.grammar.splitting import clauses
from scrubjay_extractor.graph.entities import entities_in
from scrubjay_extractor.graph.relations import graph_of, mentions
from scrubjay_extractor.rules import command, fact, matching
from scrubjay_extractor.words import UNNAMED, Sentence, lows, span_of, written

Proposal = Candidate | Retraction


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
            yield _command(turn, sentence)
        return
    meanings = [
        meaning_of(item, turn.speaker, turn.said_at.date())
        for clause in clauses(sentence.words)
        for item in itemised(antecedents.resolve(clause))
    ]
    if sentence.purpose != "state":
        yield _retraction(turn, sentence, meanings)
        return
    for meaning in meanings if turn.verbatim else guards.admitted(meanings):
        yield from _stated(turn, meaning, sentence.span or _span(meaning))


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
                yield from _stated(turn, meaning_of(clause, turn.speaker, turn.said_at.date()), span_of(clause.rest))


def _span(meaning: Meaning) -> tuple[int, int]:
    """A clause that borrows its subject points at its own words only, so that erasing it spares its neighbour."""
    clause = meaning.clause
    return span_of(clause.own or clause.words)


def _stated(turn: Turn, meaning: Meaning, span: tuple[int, int]) -> Iterator[Proposal]:
    rules = matching(meaning) or [fact.RULE] * turn.verbatim
    if not rules:
        return
    position = position_of(meaning, turn.speaker)
    ended = endings(meaning, position, turn.speaker)
    mentioned, relations = graph_of(meaning, turn.speaker)
    yield Candidate(
        fact=_capitalised(meaning.clause.text),
        importance_score=rules[0].importance,
        tags=tuple(rule.tag for rule in rules),
        claim=meaning.claim,
        position=position,
        span=span,
        ends=tuple(other for other in ended if "*" not in other.slot),
        hedged=meaning.clause.hedged,
        event_date=meaning.day,
        keywords=meaning.predicate.keywords,
        mentions=mentioned,
        relations=relations,
    )
    if patterns := tuple(other for other in ended if "*" in other.slot):
        yield Retraction(span=span, positions=patterns)


def _command(turn: Turn, sentence: Sentence) -> Candidate:
    words, speaker = sentence.words, speaker_subject(turn.speaker)
    reminds = is_reminder(words)
    dated = find_date(lows(words), turn.said_at.date(), past=False) if reminds or turn.intent else None
    day = dated.day if dated else None
    claim, position = reminder_claim(words, speaker, day) if reminds else instruction_claim(words, speaker)
    return Candidate(
        fact=_capitalised(written(words)),
        importance_score=command.IMPORTANCE,
        tags=command.tags(reminds),
        claim=claim,
        position=position,
        span=sentence.span or span_of(words),
        event_date=day,
        keywords=("reminder", "todo", "task") if reminds else (),
        mentions=mentions(entity for entity in entities_in(words) if entity.words[0] is not words[0]),
    )


def _retraction(turn: Turn, sentence: Sentence, meanings: list[Meaning]) -> Retraction:
    positions = [position_of(meaning, turn.speaker) for meaning in meanings] or [_command(turn, sentence).position]
    # "Forget that I have a son" covers "a son called Leo".
    positions += [Position(f"{p.slot} *") for p in positions if "|has|" in p.slot and sentence.purpose == "forget"]
    has_no_value = sentence.words[-1].shown == UNNAMED
    if has_no_value:
        slots = (position.slot.removesuffix(f"|{stem(UNNAMED.lower())}") for position in positions)
        positions = [Position(slot + level) for slot in slots for level in ("", "|region")]
    is_topic = not meanings or (has_no_value and sentence.words[0].low == "my")
    return Retraction(
        span=sentence.span or span_of(sentence.words),
        # Only forgetting closes a denial.
        forget=sentence.purpose == "forget" or any(meaning.negated for meaning in meanings),
        positions=tuple(positions),
        about=written([word for word in essential(sentence.words) if word.end > word.start]) if is_topic else "",
    )


def _capitalised(text: str) -> str:
    first = text.split(maxsplit=1)[0]
    return text[0].upper() + text[1:] if first.islower() else text
