"""Finds a clause where the parser found no verb: "Our cache stores tokens"."""

from itertools import takewhile

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.grammar.mending import COMMON_SUBJECTS
from scrubjay_extractor.text.vocabulary import BE, COMPLETE_VERBS, PLAIN_VERBS, PREPOSITIONS
from scrubjay_extractor.text.words import Word, lows, trimmed

_BEFORE_NOUN = ("DT", "PRP$", "IN", "TO", "POS")
_LONGEST_SUBJECT = 6


def guessed(words: list[Word]) -> list[Clause]:
    """The first likely verb is taken."""
    if words[0].low in ("i", "we"):
        middle = list(takewhile(lambda word: word.tag == "RB" or word.low in ("do", "did", "not"), words[1:]))
        verb, *rest = words[1 + len(middle) :] or words[:1]
        if verb.may_be_verb and not verb.is_verb:
            verb.tag = "VBP"
        return [Clause(words[:1], verb, middle=middle, rest=trimmed(rest))] if verb.is_verb else []
    for at, word in enumerate(words[1 : _LONGEST_SUBJECT + 1], 1):
        subject, rest = words[:at], trimmed(words[at + 1 :])
        if subject[-1].low in PREPOSITIONS or subject[-1].is_mark:
            break
        if verb_tags := _as_verb(subject, word, rest):
            word.tag, word.lemma = verb_tags
            if words[0].opens and words[0].tag not in _BEFORE_NOUN and all(part.shown.istitle() for part in subject):
                words[0].tag, words[0].dep = "NNP", "nsubj"
            return [Clause(subject, word, rest=rest)]
    return []


def _as_verb(subject: list[Word], word: Word, rest: list[Word]) -> tuple[str, str] | None:
    """Its tag and lemma, if it may be the verb between them."""
    before = subject[-1]
    is_complete = word.verb_form in COMPLETE_VERBS and before.low in COMMON_SUBJECTS  # "My aunt paints"
    if not (rest or is_complete) or before.tag in _BEFORE_NOUN:
        return None
    if word.low in BE and (subject[0].low in ("my", "our") or subject[0].tag == "VBG"):
        return word.tag, "be"
    after_name = before.is_name or not before.common or before.low in COMMON_SUBJECTS
    if is_complete or word.verb_form in PLAIN_VERBS or (word.verb_form and after_name and rest[0].low in PREPOSITIONS):
        return "VBZ", word.verb_form
    return ("VBP", word.lemma) if word.low in PLAIN_VERBS and after_name and "and" in lows(subject) else None
