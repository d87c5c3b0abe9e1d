"""Finds the clauses of a sentence that can stand alone."""

from itertools import pairwise

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.grammar.mending import guessed, mended
from scrubjay_extractor.grammar.trimming import own_words, without_afterthoughts, without_chatter
from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.reading.segments import without_opener
from scrubjay_extractor.words import Word, lows, supplied, trimmed

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_ASSERTING_LINKS = word_set("asserting_links")
_REPORTING = word_set("reporting_verbs")
_BELIEVING = word_set("believing_verbs")
_TAKES_CLAUSE = word_set("takes_clause") | _REPORTING | _BELIEVING
_PERSONAL_VERBS = word_set("personal_verbs")
_GLAD = frozenset({"glad", "lucky"})
_NEGATIONS = word_set("negations")
_COMPLETE = word_set("complete_verbs")
_UNREAL = frozenset({"could", "would", "might", "should", "if", "will", "can"})
_CONDITIONS = word_set("conditions")
_FINITE = ("VBP", "VBZ", "VBD", "MD")


def clauses(words: list[Word]) -> list[Clause]:
    heads = [word for word in words if _stands_alone(word)]
    found: dict[Word, Clause] = {}
    for head in heads:
        if clause := _clause(head, heads, found):
            found[head] = mended(clause)
    if _lost_its_speaker(words, list(found.values())):
        return guessed(words)
    wrappers = {head.head for head in found if _is_reported(head)}
    kept = [clause for head, clause in found.items() if head not in wrappers and not _is_conditional(head)]
    return _sharing_objects(kept) if found else guessed(words)


def _lost_its_speaker(words: list[Word], found: list[Clause]) -> bool:
    """The parser may read "I like honey glazed ham" as a statement about honey."""
    opens_plainly = len(words) > 2 and words[0].low == "i" and words[1].low in _PERSONAL_VERBS
    return opens_plainly and not any(clause.verb is words[1] for clause in found)


def _sharing_objects(found: list[Clause]) -> list[Clause]:
    """In "I restore and sell clocks", both verbs have the object."""
    for first, second in pairwise(found):
        is_bare = not first.rest and first.verb.lemma not in _COMPLETE and second.verb.index == first.verb.index + 2
        if is_bare and second.subject is first.subject and second.verb.child("dobj"):
            first.rest = second.rest
    return found


def _stands_alone(word: Word) -> bool:
    head = word.head
    if head is None:
        return True
    if not word.is_verb or word.dep in ("aux", "auxpass"):
        return False
    subject = word.child(*_SUBJECTS)
    if word.dep == "conj":
        if subject and subject.low in ("i", "we", "my") and not _under_condition(head):
            return True
        return head.is_verb and _stands_alone(head) and (bool(subject) or not _continues_list(word, head))
    if not subject or not (word.tag in _FINITE or word.child("aux", "auxpass")):
        return False
    links = {child.low for child in word.children if child.index < subject.index and child.dep in ("mark", "advmod")}
    if word.dep == "advcl":
        return not links or (not links.isdisjoint(_ASSERTING_LINKS) and not _dates_something(word, links))
    if word.dep == "ccomp":
        is_spliced = word.index < head.index or (head.lemma not in _TAKES_CLAUSE and not head.child("acomp"))
        return (is_spliced and links <= _ASSERTING_LINKS) or (_is_reported(word) and _stands_alone(head))
    if word.dep == "relcl":
        return _is_aside(word) or _runs_on(word, subject)
    return word.dep in ("parataxis", "dep")


def _continues_list(word: Word, head: Word) -> bool:
    """The parser may take "swimming" in "I like hiking and swimming" for a second verb, or "hurt" in "sad and hurt"."""
    if word.child("aux", "auxpass"):
        return False
    follows_object = any(child.dep == "dobj" and child.index == word.index - 2 for child in head.children)
    if follows_object and not word.children and word.tag in ("VB", "VBP") and word.lemma not in _COMPLETE:
        return True  # "I play golf and squash"
    is_adjective = word.tag in ("VBN", "VBD") and head.lemma == "feel" and not word.child("dobj")
    follows_adjective = any(child.dep == "acomp" and child.index == word.index - 2 for child in head.children)
    return (word.tag == "VBG" and head.tag != "VBG") or (is_adjective and follows_adjective)


def _dates_something(verb: Word, links: set[str]) -> bool:
    """ "since I was six" says when; "since I am vegan" says why."""
    return verb.tag == "VBD" and not links.isdisjoint(("since", "as"))


def _is_reported(verb: Word) -> bool:
    """The clause in "she told me that …" or "I think …"."""
    head = verb.head
    if head is None or verb.dep != "ccomp" or verb.index < head.index:
        return False
    asks = any(child.low in ("if", "whether") or child.tag in ("WP", "WRB") for child in verb.children)
    if not _GLAD.isdisjoint(lows(head.children)):
        return not asks
    is_own_belief = head.lemma in _BELIEVING and "i" in lows(head.children)
    return not asks and (
        is_own_belief
        or (head.lemma in _REPORTING and not head.child("neg") and _UNREAL.isdisjoint(lows(head.children)))
    )


def _is_aside(verb: Word) -> bool:
    """ "My sister, who lives in Oslo, …", "I have a son who plays chess" """
    subject, noun = verb.child(*_SUBJECTS), verb.head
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
    return any(child.low in _CONDITIONS and child.dep in ("mark", "advmod") for child in verb.children)


def _is_conditional(verb: Word) -> bool:
    """Part of what would follow from an "if", though its own words do not show it."""
    head = verb.head
    if head is None or verb.dep != "conj" or verb.child(*_SUBJECTS):
        return False
    return any(child.dep == "advcl" and "if" in lows(child.children) for child in head.children)


def _clause(verb: Word, heads: list[Word], found: dict[Word, Clause]) -> Clause | None:
    if not verb.is_verb and not verb.child("aux", "auxpass") and lows(verb.children)[:1] != ["i"]:
        return None
    own = own_words(verb, heads)
    after = without_afterthoughts([word for word in own if word.index > verb.index])
    before = [word for word in own if word.index < verb.index]
    if head := _subject_head(verb, before):
        subject = trimmed(own_words(head, heads))
        if not subject:
            return None
        lead = without_chatter([word for word in before if word.index < subject[0].index])
        middle = [word for word in before if word.index > subject[-1].index and not word.is_mark]
        if head.low == "who" and verb.head:
            subject = trimmed(own_words(verb.head, heads))
            if subject[0].low in ("a", "an"):
                subject = [*supplied("My", "PRP$"), *subject[1:]]
        reporter = found.get(verb.head) if verb.head and _is_reported(verb) else None
        if reporter and reporter.verb.lemma in _BELIEVING:
            lead = [*reporter.subject, *reporter.middle, reporter.verb]
        return Clause(subject, verb, lead, middle, after, reporter=reporter)
    if verb.dep != "conj" or verb.head not in found:
        return None
    return _sharing_subject(found[verb.head], verb, without_opener(before), after)


def _sharing_subject(first: Clause, verb: Word, middle: list[Word], rest: list[Word]) -> Clause | None:
    """The second verb of "I don't drink or smoke" takes the first's subject, and its helpers and negation too."""
    if any(word.is_noun for word in middle) or (verb.tag == "VBZ" and lows(first.subject) in (["i"], ["we"])):
        return None
    links = set(lows(first.verb.children))
    if not verb.child("aux", "auxpass") and _NEGATIONS.isdisjoint(lows(middle)):
        is_apart = "but" in links or ("and" in links and verb.tag != "VB")
        if first.negated and not is_apart:
            if _NEGATIONS.isdisjoint(lows(first.middle)):
                return None
            middle = [*(supplied("do not") if "nor" in links and verb.tag != "VBZ" else first.middle), *middle]
        elif verb.tag not in _FINITE and (verb.tag == first.verb.tag or verb.tag != "VB"):
            middle = [*(word for word in first.middle if word.low not in _NEGATIONS), *middle]
    return Clause(first.subject, verb, first.lead if first.hedged else [], middle, rest, own=[verb, *rest])


def _subject_head(verb: Word, before: list[Word]) -> Word | None:
    """The parser often takes a subject such as "Chris and I" for an adverbial."""
    children = [child for child in reversed(verb.children) if child in before]
    mistaken = (
        child for child in children if child.dep in ("npadvmod", "dep") and child.is_noun and verb.dep == "ROOT"
    )
    return next((child for child in children if child.dep in _SUBJECTS), None) or next(mistaken, None)
