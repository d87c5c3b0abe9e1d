"""The candidate for a standing instruction or a reminder. It has no subject, so no rule or guard reads it."""

from scrubjay.candidates import Candidate, Turn
from scrubjay_extractor.claims.instructions import instruction_claim, reminder_claim
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.graph.entities import entities_in
from scrubjay_extractor.graph.relations import mentions
from scrubjay_extractor.reading.instructions import is_reminder
from scrubjay_extractor.text.dates import find_date
from scrubjay_extractor.text.words import Sentence, capitalised, lows, span_of, written

IMPORTANCE = 0.8


def command_of(turn: Turn, sentence: Sentence) -> Candidate:
    words, speaker = sentence.words, speaker_subject(turn.speaker)
    reminds = is_reminder(words)
    dated = find_date(lows(words), turn.said_at.date(), past=False) if reminds or turn.intent else None
    day = dated.day if dated else None
    claim, position = reminder_claim(words, speaker, day) if reminds else instruction_claim(words, speaker)
    return Candidate(
        fact=capitalised(written(words)),
        importance_score=IMPORTANCE,
        tags=("command", "todo") if reminds else ("command",),
        claim=claim,
        position=position,
        span=sentence.span or span_of(words),
        event_date=day,
        keywords=("reminder", "todo", "task") if reminds else ("name",) * (claim.predicate == "called"),
        mentions=mentions(entity for entity in entities_in(words) if entity.words[0] is not words[0]),
    )
