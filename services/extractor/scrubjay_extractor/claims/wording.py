"""Rewords a clause's verb and object so that the table of predicates can match them."""

from dataclasses import replace

from scrubjay_extractor.claims.action import Action
from scrubjay_extractor.claims.predicates import BY_MEMBER
from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.vocabulary import BE, PREPOSITIONS
from scrubjay_extractor.text.words import Word, lows, supplied

_AROUND = {
    **dict.fromkeys(("be fan", "be lover", "be enthusiast"), "like"),
    **dict.fromkeys(("follow diet", "eat diet", "keep diet"), "be"),
    "be owner": "have",
    "call home": "live in",
}


def core_of(clause: Clause, action: Action, words: list[Word]) -> list[Word]:
    """The verb and what follows it, as the table of predicates words them."""
    verb, helpers = action.verb, lows(clause.middle)
    if verb is clause.verb and verb.tag in ("VBN", "VBD") and not (BE | {"be", "been"}).isdisjoint(helpers):
        return [*supplied("be"), replace(verb, lemma=verb.low), *words]
    if verb.lemma in ("stand", "bear", "abide") and "can" in helpers and action.negated:
        return [*supplied("like"), *words]
    if "rather" in helpers and "would" in helpers:
        return [*supplied("prefer"), verb, *words]
    if verb.low == "got" and action.tense == "present":
        verb = replace(verb, lemma="have")
    if verb.lemma == "have" and 1 < len(words) <= 4 and words[-1].lemma == "allergy":
        return [verb, words[-1], *supplied("to"), *(word for word in words[:-1] if word.tag != "JJ" or len(words) == 2)]
    return _reworded(verb, words, "would" in helpers) or [verb, *words]


def _reworded(verb: Word, words: list[Word], would: bool) -> list[Word]:
    """Wordings that the table cannot hold, as the object stands inside them: "a jazz fan", "call Bern home"."""
    texts = lows(words)
    if len(words) < 2:
        return []
    if "over" in texts[1:-1] and (verb.low in ("pick", "choose", "favour", "favor") or (would and verb.low == "take")):
        return [*supplied("prefer"), *words]
    plain = _AROUND.get(f"{verb.lemma} {texts[-1]}", "")
    is_fitting = len(words) <= 3 and PREPOSITIONS.isdisjoint(texts) and words[-2].tag != "JJ"
    return [*supplied(plain), *words[:-1]] if plain and (is_fitting or texts[-2] in BY_MEMBER) else []
