"""Finds the clauses of a sentence that can stand alone."""

from itertools import pairwise

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.grammar.mending import guessed, mended
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.reading.segments import without_opener
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import Word, in_order, lows, supplied, trimmed

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_ASSERTING_LINKS = word_set("asserting_links")
_REPORTING = word_set("reporting_verbs")
_BELIEVING = word_set("believing_verbs")
_TAKES_CLAUSE = word_set("takes_clause") | _REPORTING | _BELIEVING
_GLAD = frozenset({"glad", "lucky"})
_NEGATIONS = word_set("negations")
_COMPLETE = word_set("complete_verbs")
_UNREAL = frozenset({"could", "would", "might", "should", "if", "will", "can"})
_CONDITIONS = word_set("conditions")
_LOOSE_ENDS = word_set("loose_ends")
_QUALIFYING = (
    word_set("prepositions")
    | word_set("conditions")
    | word_set("time_nouns")
    | word_set("hedges")
    | word_set("qualifying")
)
_CONTINUING = word_set("continuing")
_FINITE = ("VBP", "VBZ", "VBD", "MD")


def clauses(words: list[Word]) -> list[Clause]:
    heads = [word for word in words if _stands_alone(word)]
    found: dict[Word, Clause] = {}
    for head in heads:
        if clause := _clause(head, heads, found):
            found[head] = mended(clause)
    wrappers = {head.head for head in found if _is_reported(head)}
    kept = [clause for head, clause in found.items() if head not in wrappers and not _is_conditional(head)]
    return _sharing_objects(kept) if found else guessed(words)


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
    """In "I like hiking and swimming" the parser may hang "swimming" on "like"."""
    return word.tag == "VBG" and head.tag != "VBG" and not word.child("aux")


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
    own = _own_words(verb, heads)
    after = _without_afterthoughts([word for word in own if word.index > verb.index])
    before = [word for word in own if word.index < verb.index]
    if head := _subject_head(verb, before):
        subject = trimmed(_own_words(head, heads))
        if not subject:
            return None
        lead = _without_chatter([word for word in before if word.index < subject[0].index])
        middle = [word for word in before if word.index > subject[-1].index and not word.is_mark]
        if head.low == "who" and verb.head:
            subject = trimmed(_own_words(verb.head, heads))
            if subject[0].low in ("a", "an"):
                subject = [*supplied("My", "PRP$"), *subject[1:]]
        reporter = found.get(verb.head) if verb.head and _is_reported(verb) else None
        if reporter and reporter.verb.lemma in _BELIEVING:
            lead = [*reporter.subject, *reporter.middle, reporter.verb]
        return Clause(subject, verb, lead, middle, after, reporter=reporter)
    if verb.dep != "conj" or verb.head not in found:
        return None
    first = found[verb.head]
    middle = without_opener(before)
    shares_helpers = verb.tag not in _FINITE or (first.verb.tag == "VB" and "or" in lows(first.verb.children))
    if shares_helpers and not verb.child("aux", "auxpass") and (verb.tag == first.verb.tag or verb.tag != "VB"):
        is_contrast = "but" in lows(first.verb.children) or (
            verb.tag == "VBG" and "or" not in lows(first.verb.children)
        )
        middle = middle if is_contrast and first.negated else [*first.middle, *middle]
    if "nor" in lows(first.verb.children) and not _NEGATIONS & set(lows(middle)):
        middle = supplied("do not" if verb.tag != "VBZ" else "never")
    return Clause(first.subject, verb, first.lead if first.hedged else [], middle, after, own=[verb, *after])


def _subject_head(verb: Word, before: list[Word]) -> Word | None:
    """The parser often takes a subject such as "Chris and I" for an adverbial."""
    children = [child for child in reversed(verb.children) if child in before]
    mistaken = (
        child for child in children if child.dep in ("npadvmod", "dep") and child.is_noun and verb.dep == "ROOT"
    )
    return next((child for child in children if child.dep in _SUBJECTS), None) or next(mistaken, None)


def _own_words(head: Word, heads: list[Word]) -> list[Word]:
    words, stack = [], [head]
    while stack:
        word = stack.pop()
        words.append(word)
        stack += [child for child in word.children if child not in heads and not _is_comment(child, head)]
    return in_order(words)


def _is_comment(word: Word, verb: Word) -> bool:
    """An interjection, or a ", which is great"."""
    if word.dep == "intj":
        return word.head is verb and word.index < verb.index
    if word.dep not in ("relcl", "advcl", "ccomp") or word.head is None:
        return False
    first = min(word.subtree(), key=lambda other: other.index)
    return first.low == "which" and any(other.low == "," and other.index == first.index - 1 for other in verb.subtree())


def _without_chatter(lead: list[Word]) -> list[Word]:
    """Before the subject, only what says when, where or how surely is part of the statement."""
    lead = trimmed(without_opener(lead))
    texts = lows(lead)
    if texts[:1] == ["as"] or texts in (["since"], ["even", "though"]):
        return lead if len(lead) > 2 and texts[1] in ("a", "an", "of") else []
    return lead if not _QUALIFYING.isdisjoint(texts[:1] + texts[-1:]) or any(map(kind_of, texts)) else []


def _without_afterthoughts(words: list[Word]) -> list[Word]:
    """A comma ends the statement, unless a list, a name or a qualifier goes on after it."""
    texts = lows(words)
    if (aside := phrases("aside").find(texts)) and (aside.stop == len(texts) or words[aside.stop].is_mark):
        words = words[: aside.start] + words[aside.stop :]
    for at, (comma, word) in enumerate(pairwise(words)):
        if at and comma.low in (",", "-") and not _goes_on(word, words[at + 2 : at + 8]):
            words = words[:at]
            break
    while (words := trimmed(words)) and words[-1].low in _LOOSE_ENDS and words[-1].dep not in ("dobj", "pobj"):
        words = words[:-1]
    return words


def _goes_on(word: Word, following: list[Word]) -> bool:
    if (
        word.low in _CONTINUING
        or word.text[0].isupper()
        or word.tag == "CD"
        or word.dep in ("conj", "appos", "amod", "compound")
    ):
        return word.low != "i"
    is_listed = not {"and", "or"}.isdisjoint(lows(following)) or any(
        other.dep in ("conj", "appos") for other in following[:2]
    )
    return (is_listed or not following) and word.tag not in ("RB", "PRP", "IN", "UH")
