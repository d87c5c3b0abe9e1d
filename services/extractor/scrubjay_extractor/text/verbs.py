"""Tells a verb from a noun without the parser, where the next word shows it: "work at Acme" and "work trips"."""

from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.vocabulary import (
    COMPLETE_VERBS,
    PERSONAL_PRONOUNS,
    PERSONAL_VERBS,
    PLAIN_VERBS,
    SUBORDINATORS,
)
from scrubjay_extractor.text.words import Word, lows

TAKING_THINGS = word_set("taking_things")
_VERBS = PLAIN_VERBS | PERSONAL_VERBS | COMPLETE_VERBS | TAKING_THINGS
_NO_OBJECTS = SUBORDINATORS | PERSONAL_PRONOUNS


def third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return f"{verb[:-1]}ies"
    return "has" if verb == "have" else verb + ("es" if verb.endswith(("ch", "sh", "s", "x", "z", "o")) else "s")


_BASE_OF = {third_person(verb): verb for verb in _VERBS} | {"is": "be"}


def opens_predicate(words: list[Word], *, is_third_person: bool) -> bool:
    if len(words) < 2 or words[0].text[0].isupper():
        return False
    verb, following = _BASE_OF.get(words[0].low, "") if is_third_person else words[0].low, words[1]
    if phrases("no_predicate").at([verb, *lows(words[1:3])]) or following.is_mark or following.low in _NO_OBJECTS:
        return False
    has_object = verb in _VERBS and (following.low in ("a", "an", "the", "my") or following.text.istitle())
    is_linking = verb == "be" and is_third_person
    return has_object or is_linking or verb in TAKING_THINGS or bool(phrases("predicate").at([verb, following.low]))
