"""Requests that are worded as statements."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.subject import BEINGS
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import Word, lows

_SERVICE_NOUNS = word_set("service_nouns")
_HABITUAL = frozenset({"always", "only", "usually", "been"})


def is_request(meaning: Meaning) -> bool:
    """ "I need to know my balance" asks for something; "I want to learn Welsh" tells something."""
    clause = meaning.clause
    helpers, said = lows(clause.middle), [clause.verb.lemma, *lows(clause.rest)]
    if phrases("striving").at(said):
        return bool(phrases("enquiring").at(said, 2)) or _names_service(clause.rest)
    wish = phrases("wanting").at(said) or int("would" in helpers and said[0] == "like" and not clause.negated)
    if not wish:
        return "would" in helpers and bool(phrases("enquiring").at(said, 2))
    if _names_service(clause.rest):
        return True
    is_lasting = clause.negated or meaning.tense != "present" or not _HABITUAL.isdisjoint(helpers)
    if is_lasting or not meaning.subject.is_speaker or phrases("ambition").find(said):
        return False
    if said[wish : wish + 1] != ["to"]:
        return not any(word.lemma in BEINGS for word in clause.rest[:3])
    return bool(phrases("service").at(said, wish + 1) or phrases("enquiring").at(said, wish + 1))


def is_errand(meaning: Meaning) -> bool:
    """The trouble that a help desk is told of: "my card was declined"."""
    clause = meaning.clause
    if (
        meaning.predicate.rule
        or meaning.day
        or any(word.tag == "CD" or kind_of(word.low) == "time" or word.label for word in clause.rest)
    ):
        return False
    is_trouble = meaning.tense == "past" or meaning.negated or meaning.subject.kind == "own"
    is_named = meaning.predicate.name == "be" and any(word.tag == "NNP" for word in clause.rest)
    return is_trouble and not is_named and _names_service([*clause.subject[-1:], *clause.rest[:3], *clause.rest[-4:]])


def _names_service(words: list[Word]) -> bool:
    return any(word.lemma in _SERVICE_NOUNS for word in words)
