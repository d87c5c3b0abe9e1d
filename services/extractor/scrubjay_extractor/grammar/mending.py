"""Finds the subject and the verb where the small model has missed them. No word is added, dropped or moved."""

from dataclasses import replace
from itertools import takewhile

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    BE,
    BEINGS,
    COMPLETE_VERBS,
    PERSONAL_VERBS,
    PLAIN_VERBS,
    PREPOSITIONS,
    TIME_NOUNS,
)
from scrubjay_extractor.text.words import Word, low_at

_AUXILIARIES = AUXILIARIES | {"be", "been", "being", "having", "'s"}
_BEFORE_NOUN = ("DT", "PRP$", "IN", "TO", "POS")
_LONGEST_SUBJECT = 6


def mended(clause: Clause) -> Clause:
    return _with_main_verb(_with_whole_subject(clause))


def _with_whole_subject(clause: Clause) -> Clause:
    """The parser cuts "Our payments | API uses Redis" and "My uncle | Raj owns a shop"."""
    lead, subject = clause.lead, clause.subject
    opens_phrase = low_at(lead, 0) in ("my", "our", "the") and not any(word.is_verb or word.is_mark for word in lead)
    if opens_phrase and subject[0].is_noun and lead[-1].low not in TIME_NOUNS:
        lead, subject = [], [*lead, *subject]
    names = list(takewhile(lambda word: word.tag == "NNP" or (word.is_noun and not word.common), clause.middle))
    return replace(clause, lead=lead, subject=[*subject, *names], middle=clause.middle[len(names) :])


def _with_main_verb(clause: Clause) -> Clause:
    """The parser takes "enjoy" in "I enjoy walking" for a helper, and "vegan" in "I am not vegan" for a verb."""
    verb, middle = clause.verb, clause.middle
    is_participle = verb.low.endswith(("ed", "ing")) or verb.tag == "VBN"
    if verb.lemma == "do" and len(clause.rest) > 1 and clause.rest[0].low in PERSONAL_VERBS - {"work"}:
        return replace(clause, middle=[*middle, verb], verb=replace(clause.rest[0], tag="VB"), rest=clause.rest[1:])
    for at, word in enumerate(middle):
        is_main = (word.is_verb or word.low in PERSONAL_VERBS) and word.low not in _AUXILIARIES
        needs_participle = word.low in BE or (word.low in ("have", "has") and verb.is_noun)
        if is_main or (needs_participle and not is_participle):
            return replace(clause, middle=middle[:at], verb=word, rest=[*middle[at + 1 :], verb, *clause.rest])
    if verb.low == "quit" and all(word.tag == "RB" for word in middle):
        verb.tag = "VBD"
    if not verb.is_verb:
        verb.tag = "VBN" if verb.low.endswith("ed") else "VBP"
    return clause


def guessed(words: list[Word]) -> list[Clause]:
    """The whole sentence as one clause around its first likely verb, as in "Our cache stores tokens"."""
    for at, verb in enumerate(words[1 : _LONGEST_SUBJECT + 1], 1):
        subject, before, rest = words[:at], words[at - 1], words[at + 1 :]
        if before.low in PREPOSITIONS or before.is_mark:
            break
        if words[0].low in ("i", "we"):
            if verb.low not in ("do", "did") and verb.tag != "RB" and (verb.is_verb or verb.may_be_verb):
                verb.tag = verb.tag if verb.is_verb else "VBP"
                return [Clause(words[:1], verb, middle=subject[1:], rest=rest)]
        elif before.tag not in _BEFORE_NOUN and _is_verb_between(subject, verb, rest):
            verb.tag, verb.lemma = (verb.tag, "be") if verb.low in BE else ("VBZ", verb.verb_form)
            if words[0].opens and words[0].tag not in _BEFORE_NOUN and all(word.shown.istitle() for word in subject):
                words[0].tag, words[0].dep = "NNP", "nsubj"
            return [Clause(subject, verb, rest=rest)]
    return []


def _is_verb_between(subject: list[Word], word: Word, rest: list[Word]) -> bool:
    is_someone = subject[-1].is_name or not subject[-1].common or subject[-1].low in BEINGS
    if word.verb_form and is_someone and (word.verb_form in COMPLETE_VERBS or low_at(rest, 0) in PREPOSITIONS):
        return True
    return bool(rest) and (word.verb_form in PLAIN_VERBS or (word.low in BE and subject[0].low in ("my", "our")))
