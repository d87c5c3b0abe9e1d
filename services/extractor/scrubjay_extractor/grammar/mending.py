"""Repairs the mistakes that the small model makes most often on short sentences."""

from dataclasses import replace
from itertools import takewhile

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.words import Word, lows, trimmed

_AUXILIARIES = word_set("auxiliaries") | {"be", "been", "being", "'s"}
_BE = frozenset({"am", "is", "are", "was", "were", "'s"})
_PLAIN_VERBS = word_set("plain_verbs")
_BEFORE_NOUN = ("DT", "PRP$", "IN", "TO", "POS")
_LONGEST_SUBJECT = 6


def mended(clause: Clause) -> Clause:
    lead = clause.lead
    if lead and lead[0].low in ("my", "our", "the") and lead[-1].index + 1 == clause.subject[0].index:
        if clause.subject[0].is_noun and all(word.is_noun for word in lead[1:]):
            # "Our payments | API uses Redis"
            clause = replace(clause, lead=[], subject=[*lead, *clause.subject])
    if names := list(
        takewhile(lambda word: word.tag.startswith("NNP") or (word.is_noun and not word.common), clause.middle)
    ):
        # "My uncle | Raj owns a shop"
        clause = replace(clause, subject=[*clause.subject, *names], middle=clause.middle[len(names) :])
    for at, word in enumerate(clause.middle):
        is_main = word.is_verb and word.low not in _AUXILIARIES and word.low != "having"
        is_adjective = word.low in _BE and not clause.verb.is_verb and not clause.verb.low.endswith(("ed", "ing"))
        if is_main or is_adjective:
            # "I enjoy walking" with "enjoy" as a helper, or "I am not vegan" with "vegan" as the verb.
            rest = [*clause.middle[at + 1 :], clause.verb, *clause.rest]
            return replace(clause, middle=clause.middle[:at], verb=word, rest=rest)
    if not clause.verb.is_verb:
        clause.verb.tag = "VBN" if clause.verb.low.endswith("ed") else "VBP"
    return clause


def guessed(words: list[Word]) -> list[Clause]:
    """Where the parser found no verb ("Our cache stores tokens"), the first likely one is taken."""
    if words[0].tag in ("VB", "IN"):
        return []
    for at, word in enumerate(words[1 : _LONGEST_SUBJECT + 1], 1):
        rest = trimmed(words[at + 1 :])
        if lows(words[:at]) in (["i"], ["we"]) and (word.is_verb or word.low in _PLAIN_VERBS):
            return [Clause(words[:at], word, rest=rest)]
        if word.low in _BE and words[0].low in ("my", "our") and rest:
            word.lemma = "be"
            return [Clause(words[:at], word, rest=rest)]
        stem = next((stem for stem in (word.low[:-1], word.low[:-2], word.low[:-3] + "y") if stem in _PLAIN_VERBS), "")
        if stem and word.low.endswith("s") and words[at - 1].tag not in _BEFORE_NOUN and rest:
            word.tag, word.lemma = "VBZ", stem
            return [Clause(words[:at], word, rest=rest)]
    return []
