"""Which verbs of a sentence head a clause that is asserted, and so can stand alone."""

from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.vocabulary import (
    BELIEVING_VERBS,
    COMPLETE_VERBS,
    CONDITIONS,
    REPORTING_VERBS,
    TAKES_CLAUSE,
)
from scrubjay_extractor.text.words import Word, lows

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_ASSERTING_LINKS = word_set("asserting_links")
_GLAD = frozenset({"glad", "lucky"})
_UNREAL = frozenset({"could", "would", "might", "should", "if", "will", "can"})
FINITE = ("VBP", "VBZ", "VBD", "MD")


def stands_alone(word: Word) -> bool:
    head = word.head
    if head is None:
        return True
    if not word.is_verb or word.dep in ("aux", "auxpass"):
        return False
    subject = word.child(*SUBJECTS)
    if word.dep == "conj":
        if subject and subject.low in ("i", "we", "my") and not _under_condition(head):
            return True
        return head.is_verb and stands_alone(head) and (bool(subject) or not _continues_list(word, head))
    if not subject or not (word.tag in FINITE or word.child("aux", "auxpass")):
        return False
    links = {child.low for child in word.children if child.index < subject.index and child.dep in ("mark", "advmod")}
    if word.dep == "advcl":
        return not links or (not links.isdisjoint(_ASSERTING_LINKS) and not _dates_something(word, links))
    if word.dep == "ccomp":
        if head.low == "sure":
            return head.head is not None and head.head.lemma == "be"  # not "to make sure I …"
        is_spliced = word.index < head.index or (head.lemma not in TAKES_CLAUSE and not head.child("acomp"))
        return (is_spliced and links <= _ASSERTING_LINKS) or (is_reported(word) and stands_alone(head))
    if word.dep == "relcl":
        return _is_aside(word) or _runs_on(word, subject)
    return word.dep in ("parataxis", "dep")


def _continues_list(word: Word, head: Word) -> bool:
    """The parser may take "swimming" in "I like hiking and swimming" for a second verb, or "hurt" in "sad and hurt"."""
    if word.child("aux", "auxpass"):
        return False
    follows_object = any(child.dep == "dobj" and child.index == word.index - 2 for child in head.children)
    if follows_object and not word.children and word.tag in ("VB", "VBP") and word.lemma not in COMPLETE_VERBS:
        return True  # "I play golf and squash"
    is_adjective = word.tag in ("VBN", "VBD") and head.lemma == "feel" and not word.child("dobj")
    follows_adjective = any(child.dep == "acomp" and child.index == word.index - 2 for child in head.children)
    return (word.tag == "VBG" and head.tag != "VBG") or (is_adjective and follows_adjective)


def _dates_something(verb: Word, links: set[str]) -> bool:
    """ "since I was six" says when; "since I am vegan" says why."""
    return verb.tag == "VBD" and not links.isdisjoint(("since", "as"))


def is_reported(verb: Word) -> bool:
    """The clause in "she told me that …" or "I think …"."""
    head = verb.head
    if head is None or verb.dep != "ccomp" or verb.index < head.index:
        return False
    asks = any(child.low in ("if", "whether") or child.tag in ("WP", "WRB") for child in verb.children)
    if not _GLAD.isdisjoint(lows(head.children)):
        return not asks
    is_own_belief = head.lemma in BELIEVING_VERBS and "i" in lows(head.children)
    return not asks and (
        is_own_belief
        or (head.lemma in REPORTING_VERBS and not head.child("neg") and _UNREAL.isdisjoint(lows(head.children)))
    )


def _is_aside(verb: Word) -> bool:
    """ "My sister, who lives in Oslo, …", "I have a son who plays chess" """
    subject, noun = verb.child(*SUBJECTS), verb.head
    if subject is None or noun is None or subject.low != "who":
        return False
    if noun.dep == "dobj" and noun.head and noun.head.lemma == "have" and not noun.head.child("neg"):
        return True
    return any(child.low == "," and child.index == subject.index - 1 for child in noun.children)


def _runs_on(verb: Word, subject: Word) -> bool:
    """ "im a nurse i live in leeds": a relative clause would have a gap where the noun belongs."""
    opens = min(word.index for word in verb.subtree()) == subject.index
    preposition = verb.child("prep")
    is_whole = verb.child("dobj", "attr", "acomp") or (
        verb.lemma in ("live", "work") and preposition and preposition.children
    )
    return subject.low == "i" and opens and bool(is_whole) and verb.tag != "VBD"


def _under_condition(verb: Word) -> bool:
    return any(child.low in CONDITIONS and child.dep in ("mark", "advmod") for child in verb.children)


def is_conditional(verb: Word) -> bool:
    """Part of what would follow from an "if", though its own words do not show it."""
    head = verb.head
    if head is None or verb.dep != "conj" or verb.child(*SUBJECTS):
        return False
    return any(child.dep == "advcl" and "if" in lows(child.children) for child in head.children)
