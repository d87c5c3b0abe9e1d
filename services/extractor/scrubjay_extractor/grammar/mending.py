"""Repairs the mistakes that the small model makes most often on short sentences."""

from dataclasses import replace
from itertools import takewhile

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    BE,
    INDEFINITES,
    MEN,
    PEOPLE,
    PERSONAL_VERBS,
    TIME_NOUNS,
    VERDICTS,
    WOMEN,
)
from scrubjay_extractor.text.words import Word, low_at

_AUXILIARIES = AUXILIARIES | {"be", "been", "being", "having", "'s"}
_PASTIMES = frozenset({"hobby", "passion", "pastime", "sport", "activity"})
_SAID_OF_BEINGS = PERSONAL_VERBS | {"die", "pass"}
COMMON_SUBJECTS = INDEFINITES | WOMEN | MEN | PEOPLE


def mended(clause: Clause) -> Clause:
    return _with_main_verb(_with_whole_subject(clause))


def _with_whole_subject(clause: Clause) -> Clause:
    """ "Our payments | API uses Redis", "My uncle | Raj owns a shop" """
    lead, subject = clause.lead, clause.subject
    opens_phrase = low_at(lead, 0) in ("my", "our", "the") and not any(word.is_verb or word.is_mark for word in lead)
    if (
        opens_phrase
        and lead[-1].index + 1 == subject[0].index
        and subject[0].is_noun
        and lead[-1].low not in TIME_NOUNS
    ):
        lead, subject = [], [*lead, *subject]
    is_lone = len(subject) == 1 and subject[0].tag in ("NN", "JJ", "VB", "RB") and subject[0].shown.istitle()
    is_lone = is_lone or (
        len(subject) == 1 and subject[0].shown.istitle() and clause.verb.low == "passed" and subject[0].is_noun
    )
    if is_lone and clause.verb.lemma in _SAID_OF_BEINGS and subject[0].low not in COMMON_SUBJECTS:
        subject[0].tag = "NNP"
    names = list(takewhile(_continues_name, clause.middle))
    return replace(clause, lead=lead, subject=[*subject, *names], middle=clause.middle[len(names) :])


def _continues_name(word: Word) -> bool:
    return word.tag == "NNP" or word.shown in ("Will", "May") or (word.is_noun and not word.common)


def _with_main_verb(clause: Clause) -> Clause:
    """ "I enjoy walking" with "enjoy" as a helper, or "I am not vegan" with "vegan" as the verb."""
    verb = clause.verb
    is_complement = (verb.low in VERDICTS and not clause.rest) or clause.subject[
        -1
    ].low in _PASTIMES  # "My hobby is knitting"
    is_participle = (verb.low.endswith(("ed", "ing")) or verb.tag == "VBN") and not is_complement
    if verb.lemma == "do" and len(clause.rest) > 1 and clause.rest[0].low in PERSONAL_VERBS - {"work"}:
        main, *rest = clause.rest
        return replace(clause, middle=[*clause.middle, verb], verb=replace(main, tag="VB"), rest=rest)
    for at, word in enumerate(clause.middle):
        is_main = (word.is_verb or word.low in PERSONAL_VERBS) and word.low not in _AUXILIARIES
        needs_participle = word.low in BE or (word.low in ("have", "has") and verb.is_noun)
        if is_main or (needs_participle and not is_participle):
            return replace(
                clause, middle=clause.middle[:at], verb=word, rest=[*clause.middle[at + 1 :], verb, *clause.rest]
            )
    if verb.low == "quit" and all(word.tag == "RB" for word in clause.middle):
        verb.tag = "VBD"
    if not verb.is_verb:
        verb.tag = "VBN" if verb.low.endswith("ed") else "VBP"
    return clause
