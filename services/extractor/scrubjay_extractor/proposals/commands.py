"""The candidate for a standing instruction or a reminder. It has no subject, so no rule or guard reads it."""

from scrubjay.candidates import IMPORTANCES, TODO_KEYWORDS, TODO_TAGS, Candidate, Turn
from scrubjay.english.dates import find_date
from scrubjay.english.durations import end_of_duration, end_of_period
from scrubjay_extractor.claims.instructions import instruction_claim, reminder_claim
from scrubjay_extractor.claims.subject import speaker_subject
from scrubjay_extractor.graph.entities import entities_in
from scrubjay_extractor.graph.relations import mentions
from scrubjay_extractor.reading.instructions import is_reminder
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.words import Sentence, capitalised, lows, span_of, written


def command_of(turn: Turn, sentence: Sentence) -> Candidate:
    words, speaker = sentence.words, speaker_subject(turn.speaker)
    reminds, texts, today = is_reminder(words), lows(words), turn.said_at.date()
    dated = find_date(texts, today, past=False) if reminds or turn.intent else None
    day = dated.day if dated else None
    claim, position = reminder_claim(words, speaker, day) if reminds else instruction_claim(words, speaker)
    is_bounded = not reminds and phrases("for_a_time").find(texts)
    until = (end_of_duration(texts, today) or end_of_period(texts, today)) if is_bounded else None
    return Candidate(
        fact=capitalised(written(words)),
        importance_score=IMPORTANCES["command"],
        tags=TODO_TAGS if reminds else ("command",),
        claim=claim,
        position=position,
        span=sentence.span or span_of(words),
        event_date=day,
        lasts="passing" if until else "lasting",
        until=until,
        requested=turn.intent == "command",
        keywords=TODO_KEYWORDS if reminds else ("name",) * (claim.predicate == "called"),
        mentions=mentions(entity for entity in entities_in(words) if entity.words[0] is not words[0]),
    )
