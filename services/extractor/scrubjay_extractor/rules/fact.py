"""What the speaker has, does or did, and plain statements about their people, team and systems."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.rules.sentiment import is_feeling
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import ATTRIBUTES, BEINGS, OCCASIONS, PETS, SYSTEMS, VERDICTS, WHAT_ONE_IS
from scrubjay_extractor.text.words import low_at, lows

_OWNING = frozenset({"my", "our", "mine"})
_HOUSEHOLD = PETS | {"kid", "twin", "wife"} | word_set("belongings")
_OF_BEINGS = BEINGS | WHAT_ONE_IS | VERDICTS
_SCHEDULED = OCCASIONS | ATTRIBUTES


def matches(meaning: Meaning) -> bool:
    subject, rest = meaning.subject, meaning.clause.rest
    if is_feeling(meaning):
        return False
    if subject.is_speaker or subject.kind == "own" or not _OWNING.isdisjoint(lows(rest)):
        return True
    is_specific = any(word.is_name or kind_of(word.low) for word in rest)
    if meaning.tense == "future" and not is_specific:
        return False
    if subject.kind != "named":
        return _is_about_own_world(meaning, is_specific)
    # A capital at the start shows nothing: "Adulting is hard" is a view, and "Max is a beagle" is not.
    is_view = (
        meaning.predicate.name == "be" and subject.words[-1].label != "person" and _OF_BEINGS.isdisjoint(lows(rest))
    )
    is_known = meaning.predicate.is_listed or (subject.is_being and not is_view)
    return (
        is_specific
        or any(word.lemma in SYSTEMS for word in rest)
        or (is_known and bool(meaning.object or meaning.changed))
    )


def _is_about_own_world(meaning: Meaning, is_specific: bool) -> bool:
    """ "The standup is at 9" and "the dog is ill", as against "cats are clean"."""
    subject, rest, predicate = meaning.subject, meaning.clause.rest, meaning.predicate.name
    nouns = {word.lemma for word in subject.words}
    if lows(subject.words) in (["work"], ["school"]) or low_at(rest, 0) == "me":
        return True
    if predicate in ("name", "age") and subject.is_being:
        return True
    is_technical = predicate in ("uses", "part_of", "happens") or not nouns.isdisjoint(SYSTEMS)
    if is_specific and (is_technical or not nouns.isdisjoint(_SCHEDULED)):
        return True
    is_timed = meaning.tense == "present" and any(kind_of(word.low) in ("time", "day") for word in rest)
    is_definite = subject.words[0].low == "the" or (subject.words[0].low == "project" and subject.words[-1].is_name)
    return is_definite and (is_technical or is_timed or not nouns.isdisjoint(_HOUSEHOLD))
