"""Repairs the mistakes that the small model makes most often on short sentences."""

from dataclasses import replace
from itertools import takewhile

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.words import Word, lows, trimmed

_AUXILIARIES = word_set("auxiliaries") | {"be", "been", "being", "having", "'s"}
_TIME_NOUNS = word_set("time_nouns")
_PREPOSITIONS = word_set("prepositions")
_PERSONAL_VERBS = word_set("personal_verbs")
_NO_NAMES = word_set("indefinites") | word_set("women") | word_set("men") | word_set("people")
_BE = frozenset({"am", "is", "are", "was", "were", "'s"})
_PLAIN_VERBS = word_set("plain_verbs")
_COMPLETE = word_set("complete_verbs")
_BEFORE_NOUN = ("DT", "PRP$", "IN", "TO", "POS")
_LONGEST_SUBJECT = 6


def mended(clause: Clause) -> Clause:
    return _with_main_verb(_with_whole_subject(clause))


def _with_whole_subject(clause: Clause) -> Clause:
    """ "Our payments | API uses Redis", "My uncle | Raj owns a shop" """
    lead, subject = clause.lead, clause.subject
    opens_phrase = lows(lead[:1]) in (["my"], ["our"], ["the"]) and not any(
        word.is_verb or word.is_mark for word in lead
    )
    if (
        opens_phrase
        and lead[-1].index + 1 == subject[0].index
        and subject[0].is_noun
        and lead[-1].low not in _TIME_NOUNS
    ):
        lead, subject = [], [*lead, *subject]
    is_lone = len(subject) == 1 and subject[0].tag in ("NN", "JJ", "VB", "RB") and subject[0].shown.istitle()
    if is_lone and clause.verb.lemma in _PERSONAL_VERBS and subject[0].low not in _NO_NAMES:
        subject[0].tag = "NNP"
    names = list(takewhile(_continues_name, clause.middle))
    return replace(clause, lead=lead, subject=[*subject, *names], middle=clause.middle[len(names) :])


def _continues_name(word: Word) -> bool:
    return word.tag == "NNP" or word.shown in ("Will", "May") or (word.is_noun and not word.common)


def _with_main_verb(clause: Clause) -> Clause:
    """ "I enjoy walking" with "enjoy" as a helper, or "I am not vegan" with "vegan" as the verb."""
    verb = clause.verb
    is_participle = verb.low.endswith(("ed", "ing")) or verb.tag == "VBN"
    if verb.lemma == "do" and len(clause.rest) > 1 and clause.rest[0].low in _PERSONAL_VERBS - {"work"}:
        main, *rest = clause.rest
        return replace(clause, middle=[*clause.middle, verb], verb=replace(main, tag="VB"), rest=rest)
    for at, word in enumerate(clause.middle):
        is_main = (word.is_verb or word.low in _PERSONAL_VERBS) and word.low not in _AUXILIARIES
        needs_participle = word.low in _BE or (word.low in ("have", "has") and verb.is_noun)
        if is_main or (needs_participle and not is_participle):
            return replace(
                clause, middle=clause.middle[:at], verb=word, rest=[*clause.middle[at + 1 :], verb, *clause.rest]
            )
    if verb.low == "quit" and all(word.tag == "RB" for word in clause.middle):
        verb.tag = "VBD"
    if not verb.is_verb:
        verb.tag = "VBN" if verb.low.endswith("ed") else "VBP"
    return clause


def guessed(words: list[Word]) -> list[Clause]:
    """Where the parser found no verb ("Our cache stores tokens"), the first likely one is taken."""
    if words[0].low in ("i", "we"):
        middle = list(takewhile(lambda word: word.tag == "RB" or word.low in ("do", "did", "not"), words[1:]))
        verb, *rest = words[1 + len(middle) :] or words[:1]
        is_verb = verb.is_verb or verb.low in _PLAIN_VERBS | _PERSONAL_VERBS | _COMPLETE
        return [Clause(words[:1], verb, middle=middle, rest=trimmed(rest))] if is_verb else []
    for at, word in enumerate(words[1 : _LONGEST_SUBJECT + 1], 1):
        before, rest = words[at - 1], trimmed(words[at + 1 :])
        if before.low in _PREPOSITIONS or before.is_mark:
            break
        is_complete = word.verb_form in _COMPLETE and before.low in _NO_NAMES  # "My aunt paints"
        if not (rest or is_complete) or before.tag in _BEFORE_NOUN:
            continue
        after_name = before.is_name or not before.common or before.low in _NO_NAMES
        if word.low in _BE and words[0].low in ("my", "our"):
            word.lemma = "be"
        elif (
            is_complete
            or word.verb_form in _PLAIN_VERBS
            or (word.verb_form and after_name and rest[0].low in _PREPOSITIONS)
        ):
            word.tag, word.lemma = "VBZ", word.verb_form
        elif word.low in _PLAIN_VERBS and after_name and "and" in lows(words[:at]):
            word.tag = "VBP"
        else:
            continue
        if (
            words[0].opens
            and words[0].shown.istitle()
            and all(w.shown.istitle() for w in words[:at])
            and words[0].tag not in _BEFORE_NOUN
        ):
            words[0].tag, words[0].dep = "NNP", "nsubj"
        return [Clause(words[:at], word, rest=rest)]
    return []
