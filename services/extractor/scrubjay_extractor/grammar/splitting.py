"""Cuts a parsed sentence into clauses."""

from itertools import pairwise

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.grammar.guessing import guessed
from scrubjay_extractor.grammar.heads import FINITE, SUBJECTS, is_conditional, is_reported, stands_alone
from scrubjay_extractor.grammar.mending import mended
from scrubjay_extractor.grammar.trimming import own_words, without_afterthoughts, without_chatter
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.vocabulary import (
    BE,
    BELIEVING_VERBS,
    COMPLETE_VERBS,
    IDENTITIES,
    NEGATIONS,
    PERSONAL_VERBS,
)
from scrubjay_extractor.text.words import Word, in_order, low_at, lows, supplied, trimmed

_ASKING = frozenset({"do", "does", "did", "should", "could", "would"})


def clauses(words: list[Word]) -> list[Clause]:
    heads = [word for word in words if stands_alone(word)]
    found: dict[Word, Clause] = {}
    for head in heads:
        if clause := _clause(head, heads, found):
            found[head] = mended(clause)
    if _lost_its_speaker(words, list(found.values())):
        return guessed(words)
    wrappers = {head.head for head in found if is_reported(head)}
    kept = [clause for head, clause in found.items() if head not in wrappers and not is_conditional(head)]
    return _sharing_objects(kept) if found else guessed(words)


def _lost_its_speaker(words: list[Word], found: list[Clause]) -> bool:
    """The parser may read "I like honey glazed ham" as a statement about honey."""
    opens_plainly = len(words) > 2 and words[0].low == "i" and words[1].low in PERSONAL_VERBS
    return opens_plainly and not any(clause.verb is words[1] for clause in found)


def _sharing_objects(found: list[Clause]) -> list[Clause]:
    """In "I restore and sell clocks", both verbs have the object."""
    for first, second in pairwise(found):
        is_bare = (
            not first.rest and first.verb.lemma not in COMPLETE_VERBS and second.verb.index == first.verb.index + 2
        )
        if is_bare and second.subject is first.subject and second.verb.child("dobj"):
            first.rest = second.rest
    return found


def _clause(verb: Word, heads: list[Word], found: dict[Word, Clause]) -> Clause | None:
    if not verb.is_verb and not verb.child("aux", "auxpass") and lows(verb.children)[:1] != ["i"]:
        return None
    own = own_words(verb, heads)
    after = without_afterthoughts(_without_holes(verb, [word for word in own if word.index > verb.index]))
    before = [word for word in own if word.index < verb.index]
    if head := _subject_head(verb, before):
        subject = trimmed(own_words(head, heads))
        if not subject:
            return None
        lead = without_chatter([word for word in before if word.index < subject[0].index])
        if subject[0].low in BE or (low_at(lead, len(lead) - 1) in _ASKING and NEGATIONS.isdisjoint(lows(lead))):
            return None  # a question: "For Peru, do I need a visa"
        middle = [word for word in before if word.index > subject[-1].index and not word.is_mark]
        if head.low == "who" and verb.head:
            subject = trimmed(own_words(verb.head, heads))
            if subject[0].low in ("a", "an"):
                subject = [*supplied("My", "PRP$"), *subject[1:]]
        if lows(subject).count(",") == 1 and "and" not in lows(subject):
            subject = [word for word in subject if word.low != ","]  # "My aunt, Bea," has lost its other comma
        if verb.dep == "ccomp" and verb.head and verb.head.low == "sure" and verb.head.head:
            lead = own_words(verb.head.head, heads)
        reporter = found.get(verb.head) if verb.head and is_reported(verb) else None
        if reporter and reporter.verb.lemma in BELIEVING_VERBS:
            lead = [*reporter.subject, *reporter.middle, reporter.verb]
        return Clause(subject, verb, lead, middle, after, reporter=reporter)
    if verb.dep != "conj" or verb.head not in found:
        return None
    return _sharing_subject(found[verb.head], verb, without_opener(before), after)


def _without_holes(verb: Word, own: list[Word]) -> list[Word]:
    """A second verb in the midst of a clause's words shows a doubtful parse, so nothing between them is cut out."""
    last = max((word.index for word in own if word.is_noun or word.tag == "JJ"), default=0)
    between = in_order(word for word in verb.subtree() if verb.index < word.index <= last)
    return between if any(word.dep == "conj" and word not in own for word in between) else own


def _sharing_subject(first: Clause, verb: Word, middle: list[Word], rest: list[Word]) -> Clause | None:
    """The second verb of "I don't drink or smoke" takes the first's subject, and its helpers and negation too."""
    is_echo = verb.lemma in ("do", "be", "have") and lows(rest) == ["i"]  # "… and so do I"
    disagrees = verb.tag == "VBZ" and first.is_first_person and first.subject[0].text != "He"  # "He" is "the user"
    is_request = first.is_first_person and low_at(rest, 0) == "me"  # "I'm new here and show me around"
    if is_echo or is_request or any(word.is_noun for word in middle) or disagrees:
        return None
    if first.verb.low == "am" and verb.low in IDENTITIES and not first.negated:  # "I'm 30 and married"
        return Clause(first.subject, first.verb, rest=[*middle, verb, *rest], own=[verb, *rest])
    links = set(lows(first.verb.children))
    if not verb.child("aux", "auxpass") and NEGATIONS.isdisjoint(lows(middle)):
        is_apart = "but" in links or ("and" in links and verb.tag != "VB")
        if first.negated and not is_apart:
            # "I never eat meat and drink oat milk" may or may not deny the milk.
            if NEGATIONS.isdisjoint(lows(first.middle)) or ("and" in links and first.rest):
                return None
            middle = [*(supplied("do not") if "nor" in links and verb.tag != "VBZ" else first.middle), *middle]
        elif verb.tag not in FINITE and (verb.tag == first.verb.tag or verb.tag != "VB"):
            middle = [*(word for word in first.middle if word.low not in NEGATIONS), *middle]
    return Clause(first.subject, verb, first.lead if first.hedged else [], middle, rest, own=[verb, *rest])


def _subject_head(verb: Word, before: list[Word]) -> Word | None:
    """The parser often takes a subject such as "Chris and I" for an adverbial."""
    children = [child for child in reversed(verb.children) if child in before]
    mistaken = (
        child for child in children if child.dep in ("npadvmod", "dep") and child.is_noun and verb.dep == "ROOT"
    )
    return next((child for child in children if child.dep in SUBJECTS), None) or next(mistaken, None)
