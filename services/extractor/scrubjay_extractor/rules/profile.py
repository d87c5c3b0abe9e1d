"""Who the speaker is: name, age, home, job, family and health. These reach every prompt, so the rule is strict."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.subject import may_be_given_name
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.vocabulary import IDENTITIES, LANGUAGES, ROLES
from scrubjay_extractor.text.words import low_at, lows

_FAMILY = word_set("family")
_HEALTH = word_set("ailments")
_IDENTITIES = IDENTITIES | ROLES | LANGUAGES | _HEALTH
_DETAILS = word_set("personal_details")


def matches(meaning: Meaning) -> bool:
    if meaning.subject.kind == "own":
        return _is_own_detail(meaning) or _is_family_detail(meaning)
    return meaning.subject.kind == "speaker" and _describes_speaker(meaning)


def _is_own_detail(meaning: Meaning) -> bool:
    """ "My birthday is 4 May" """
    words = meaning.subject.words
    named = lows(essential(words))
    is_detail = words[0].low == "my" and 0 < len(named) <= 3 and named[-1] in _DETAILS
    return is_detail and meaning.predicate.name == "be" and meaning.tense == "present"


def _is_family_detail(meaning: Meaning) -> bool:
    """A close relative's name or health."""
    name, thing = meaning.predicate.name, meaning.thing
    if not any(word.lemma in _FAMILY for word in meaning.subject.words):
        return False
    names = [word for word in meaning.object if word.low != "and"]
    is_naming = name == "name" or (name == "be" and bool(thing) and all(map(may_be_given_name, names)))
    is_health = name == "allergic_to" or (name in ("be", "has") and not _HEALTH.isdisjoint(lows(thing)))
    return is_naming or (is_health and meaning.tense == "present")


def _describes_speaker(meaning: Meaning) -> bool:
    name, thing = meaning.predicate.name, meaning.thing
    if meaning.predicate.rule == "profile":
        return meaning.tense == "present" or name == "born"
    if meaning.tense != "present" or not thing:
        return False
    if name == "has":
        nouns = [word for word in thing if not word.is_name and word.low not in ("named", "called")]
        return any(word.lemma in _FAMILY for word in nouns[-1:]) or not _HEALTH.isdisjoint(lows(thing))
    is_kind = low_at(meaning.clause.rest, 0) in ("a", "an") and thing[-1].is_noun and len(meaning.object) <= 3
    return name == "be" and (is_kind or thing[-1].low in _IDENTITIES or thing[0].low in _IDENTITIES)
