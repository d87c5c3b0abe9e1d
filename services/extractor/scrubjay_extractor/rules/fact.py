"""What the speaker has, does or did, and plain statements about their people, team and systems."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.predicates import PREDICATES
from scrubjay_extractor.rules.rule import Rule
from scrubjay_extractor.rules.sentiment import is_feeling
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import ATTRIBUTES, OCCASIONS, PETS, SYSTEMS
from scrubjay_extractor.text.words import low_at, lows

_OWNING = frozenset({"my", "our", "mine"})
_HOUSEHOLD = PETS | {"kid", "twin", "wife"}
_SCHEDULED = OCCASIONS | ATTRIBUTES


def matches(meaning: Meaning) -> bool:
    subject, clause = meaning.subject, meaning.clause
    if is_feeling(meaning):
        return False
    if subject.is_speaker or subject.kind == "own":
        return True
    if not _OWNING.isdisjoint(lows(clause.rest)):
        return True
    is_specific = any(word.is_name or kind_of(word.low) for word in clause.rest)
    if meaning.tense == "future" and not is_specific:
        return False
    if subject.kind == "named":
        is_known = meaning.predicate.name in PREDICATES or subject.is_being
        names_system = any(word.lemma in SYSTEMS for word in clause.rest)
        return is_specific or names_system or (is_known and bool(meaning.object))
    if lows(subject.words) in (["work"], ["school"]) or low_at(clause.rest, 0) == "me":
        return True
    nouns = {word.lemma for word in subject.words}
    is_definite = subject.words[0].low == "the"
    if is_definite and meaning.tense == "present" and any(kind_of(word.low) in ("time", "day") for word in clause.rest):
        return True
    if meaning.predicate.name in ("uses", "part_of", "happens") and (is_specific or is_definite):
        return True
    if (is_definite and not nouns.isdisjoint(_HOUSEHOLD)) or (
        meaning.predicate.name in ("name", "age") and subject.is_being
    ):
        return True
    return ((is_definite or is_specific) and not nouns.isdisjoint(SYSTEMS)) or (
        is_specific and not nouns.isdisjoint(_SCHEDULED)
    )


RULE = Rule("fact", 0.6, matches)
