"""What the speaker has, does or did, and plain statements about their people, team and systems."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.predicates import PREDICATES
from scrubjay_extractor.claims.subject import is_named
from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.rules.rule import Rule
from scrubjay_extractor.rules.sentiment import is_feeling
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import lows

_SYSTEMS = word_set("systems")
_SCHEDULED = word_set("occasions") | word_set("attributes")


def matches(meaning: Meaning) -> bool:
    subject, clause = meaning.subject, meaning.clause
    if is_feeling(meaning):
        return False
    if subject.is_speaker or subject.kind == "own":
        return True
    nouns = {word.lemma for word in subject.words}
    is_specific = any(is_named(word) or kind_of(word.low) for word in clause.rest)
    if "my" in lows(clause.rest) or "our" in lows(clause.rest):
        return subject.kind == "named" or (meaning.predicate.name == "be" and lows(clause.rest)[0] in ("my", "our"))
    if meaning.tense == "future" and not is_specific:
        return False
    if subject.kind == "named":
        is_known = meaning.predicate.name in PREDICATES or meaning.subject.is_being
        return (
            is_specific
            or (is_known and bool(meaning.object))
            or not _SYSTEMS.isdisjoint(word.lemma for word in clause.rest)
        )
    is_definite = subject.words[0].low == "the" or is_specific
    return (is_definite and not nouns.isdisjoint(_SYSTEMS)) or (is_specific and not nouns.isdisjoint(_SCHEDULED))


RULE = Rule("fact", 0.6, matches)
