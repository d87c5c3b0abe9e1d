"""From a clause to its meaning."""

from dataclasses import replace
from datetime import date

from scrubjay.english.dates import find_date
from scrubjay.english.numbers import as_year
from scrubjay_extractor.claims.action import Action, action_of
from scrubjay_extractor.claims.matching import matched
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.predicates import Predicate
from scrubjay_extractor.claims.subject import Subject, speaker_subject, subject_of
from scrubjay_extractor.claims.wording import core_of
from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import MONTHS, PREPOSITIONS, SCHEDULING, SUBORDINATORS
from scrubjay_extractor.text.words import Word, low_at, lows

_CIRCUMSTANCES = PREPOSITIONS | SUBORDINATORS


def meaning_of(clause: Clause, speaker: str | None, today: date) -> Meaning:
    subject, action = subject_of(clause.subject, speaker), action_of(clause)
    day, lead, rest = _dated(clause, subject, action, today)
    if mistaken := phrases("not_that").find(lows(rest)):
        rest = rest[: mistaken.start]
    verb, *words = core = core_of(clause, action, essential(rest))
    plain = Meaning(clause, subject, Predicate(verb.lemma), words, action.negated, action.tense, action.changed, day)
    found = matched(plain, core, speaker, today)
    if subject.kind == "group" and (found.predicate.rule or found.predicate.name == "has"):
        found = replace(found, subject=speaker_subject(speaker))
    if found.predicate.holds == "one":
        return found
    if found.changed and clause.tense == "past":
        found = replace(found, object=_undated(found.object))
    can_matters = verb is action.verb and found.predicate.name != "speaks" and not (found.negated and found.changed)
    adverbs = [word for word in clause.middle if word.tag == "RB" or (word.low == "can" and can_matters)]
    return replace(found, object=[*found.object, *essential([*adverbs, *([] if clause.hedged else lead)])])


def _undated(words: list[Word]) -> list[Word]:
    """When a change came about is no part of it: "I stopped smoking in May" ends all smoking."""
    texts = ["<date>" if as_year(text) or text in MONTHS else text for text in lows(words)]
    if not (when := phrases("time_of_change").find(texts)):
        return words
    precedes_object = texts[when.start] not in ("because", "due") and low_at(words, when.stop) not in _CIRCUMSTANCES
    return [*words[: when.start], *_undated(words[when.stop :] if precedes_object else [])]


def _dated(clause: Clause, subject: Subject, action: Action, today: date) -> tuple[date | None, list[Word], list[Word]]:
    """The day, and the lead and the rest without the words for it: "yesterday" is another day each time it is said."""
    around, verb = [*clause.lead, *action.rest], action.verb
    texts = lows(around)
    is_habit = verb.tag == "VBP" and not action.changed and verb.lemma not in SCHEDULING | {"have", "fly", "get"}
    is_scheduled = not subject.is_being and verb.lemma in SCHEDULING
    is_moved = is_scheduled and "to" in texts and verb.lemma != "be"
    is_past = (clause.tense == "past" and not is_moved) or "since" in texts
    is_birthday = verb.low == "born" and subject.is_speaker and not any(map(as_year, texts))
    dated = None if is_habit or is_birthday else find_date(texts, today, is_past)
    if not dated or is_scheduled or (action.tense == "present" and not action.changed):
        return dated.day if dated else None, clause.lead, action.rest
    spent = around[dated.words.start : dated.words.stop]
    return (
        dated.day,
        [word for word in clause.lead if word not in spent],
        [word for word in action.rest if word not in spent],
    )
