"""Which verbs of a sentence head a clause that is asserted, and so can stand alone."""

from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.vocabulary import BELIEVING_VERBS, CONDITIONS, REPORTING_VERBS, TAKES_CLAUSE
from scrubjay_extractor.text.words import Word, lows

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_ASSERTING_LINKS = word_set("asserting_links")
_UNREAL = frozenset({"could", "would", "might", "should", "if", "will", "can"})
_FINITE = ("VBP", "VBZ", "VBD", "MD")


def stands_alone(word: Word) -> bool:
    head = word.head
    if head is None:
        return True
    if not word.is_verb or word.dep in ("aux", "auxpass"):
        return False
    subject = word.child(*SUBJECTS)
    if word.dep == "conj":
        is_own = subject and subject.low in ("i", "we", "my") and CONDITIONS.isdisjoint(lows(head.children))
        return bool(is_own) or (head.is_verb and stands_alone(head))
    if not subject or not (word.tag in _FINITE or word.child("aux", "auxpass")):
        return False
    links = {child.low for child in word.children if child.index < subject.index and child.dep in ("mark", "advmod")}
    if word.dep == "advcl":
        # "Since I was six" says when, and "since I am vegan" says why.
        says_when = word.tag == "VBD" and "since" in links
        return not links or (not links.isdisjoint(_ASSERTING_LINKS) and not says_when)
    if word.dep == "ccomp":
        is_spliced = word.index < head.index or (head.lemma not in TAKES_CLAUSE and not head.child("acomp"))
        return (is_spliced and head.is_verb and links <= _ASSERTING_LINKS) or (is_reported(word) and stands_alone(head))
    return runs_on(word) if word.dep == "relcl" else word.dep in ("parataxis", "dep")


def is_reported(verb: Word) -> bool:
    """The clause in "she told me that …" or "I think …"."""
    head = verb.head
    if head is None or verb.dep != "ccomp" or verb.index < head.index:
        return False
    asks = any(child.low in ("if", "whether") or child.tag in ("WP", "WRB") for child in verb.children)
    is_own_belief = head.lemma in BELIEVING_VERBS and "i" in lows(head.children)
    is_told = head.lemma in REPORTING_VERBS and not head.child("neg") and _UNREAL.isdisjoint(lows(head.children))
    return not asks and (is_own_belief or is_told)


def runs_on(verb: Word) -> bool:
    """Whether it is like "im a nurse i live in leeds". A relative clause would have a gap where the noun belongs."""
    opens = min(verb.subtree(), key=lambda word: word.index).low == "i" and verb.tag != "VBD"
    is_placed = verb.lemma in ("live", "work") and any(word.dep == "prep" and word.children for word in verb.children)
    is_main = verb.head is None and "i" in lows(verb.children)
    is_stranded = any(word.dep == "prep" and not word.children for word in verb.subtree())
    return is_main or (opens and not is_stranded and bool(is_placed or verb.child("dobj", "attr", "acomp")))
