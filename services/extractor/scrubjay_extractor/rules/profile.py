"""Who the speaker is: name, age, home, job, family and health. These reach every prompt, so the rule is strict."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.subject import may_be_given_name
from scrubjay_extractor.rules.rule import Rule
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.vocabulary import IDENTITIES, LANGUAGES, ROLES
from scrubjay_extractor.text.words import low_at, lows

_FAMILY = word_set("family")
_HEALTH = word_set("ailments")
_IDENTITIES = IDENTITIES | ROLES | LANGUAGES | _HEALTH
_DETAILS = word_set("personal_details")


def matches(meaning: Meaning) -> bool:
    subject, name, thing = meaning.subject, meaning.predicate.name, meaning.thing
    if subject.kind == "own":
        named = lows(essential(subject.words))
        is_naming = name == "name" or (name == "be" and bool(thing) and all(map(may_be_given_name, meaning.object)))
        if subject.words[0].low == "my" and named and len(named) <= 3 and named[-1] in _DETAILS:
            return name == "be" and meaning.tense == "present"
        return is_naming and any(word.lemma in _FAMILY for word in subject.words)
    if subject.kind != "speaker":
        return False
    if meaning.predicate.rule == "profile":
        return meaning.tense == "present" or meaning.predicate.name in ("comes_from", "born")
    if meaning.tense != "present" or not thing:
        return False
    if name == "has":
        nouns = [word for word in thing if not word.is_name and word.low not in ("named", "called")]
        return any(word.lemma in _FAMILY for word in nouns[-1:]) or not _HEALTH.isdisjoint(lows(thing))
    is_kind = low_at(meaning.clause.rest, 0) in ("a", "an") and thing[-1].is_noun and len(meaning.object) <= 3
    return name == "be" and (is_kind or thing[-1].low in _IDENTITIES or thing[0].low in _IDENTITIES)


RULE = Rule("profile", 0.9, matches)
