"""Requests that are worded as statements."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.guards.errand import names_service
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import BEINGS
from scrubjay_extractor.text.words import lows

_HABITUAL = frozenset({"always", "only", "usually", "been"})


def is_request(meaning: Meaning) -> bool:
    """ "I need to know my balance" asks for something; "I want to learn Welsh" tells something."""
    clause = meaning.clause
    helpers, said = lows(clause.middle), [clause.verb.lemma, *lows(clause.rest)]
    if phrases("striving").at(said):
        return bool(phrases("enquiring").at(said, 2) or phrases("no_task").at(said, 2)) or names_service(clause.rest)
    wish = phrases("wanting").at(said) or int("would" in helpers and said[0] == "like" and not clause.negated)
    if not wish:
        return "would" in helpers and bool(phrases("enquiring").at(said, 2))
    if names_service(clause.rest):
        return True
    is_lasting = clause.negated or meaning.tense != "present" or not _HABITUAL.isdisjoint(helpers)
    if is_lasting or not meaning.subject.is_speaker or phrases("ambition").find(said):
        return False
    if said[wish : wish + 1] != ["to"]:
        return not any(word.lemma in BEINGS for word in clause.rest[:3])
    return bool(phrases("service").at(said, wish + 1) or phrases("enquiring").at(said, wish + 1))
