"""Cuts a parsed sentence into clauses.

A clause is an unbroken stretch of the sentence. The parser is often wrong, so a cut also needs a comma, a conjunction
or an "I" to show it. Where there is none, the speaker's words stay together.
"""

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.grammar.heads import SUBJECTS, is_reported, runs_on, stands_alone
from scrubjay_extractor.grammar.mending import guessed, mended
from scrubjay_extractor.grammar.trimming import without_afterthoughts, without_chatter
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.vocabulary import BE, BELIEVING_VERBS, CONDITIONS, NEGATIONS, PERSONAL_VERBS
from scrubjay_extractor.text.words import Word, low_at, lows, trimmed

_ASKING = frozenset({"do", "does", "did", "should", "could", "would"})
_SIMPLE = ("VBP", "VBZ", "VBD")
_BREAKS = frozenset({",", "-", ":"})
_JOINTS = _BREAKS | {"and", "but", "so", "because", "since", "although", "though", "whereas", "yet", "then", "even"}


def clauses(words: list[Word]) -> list[Clause]:
    heads = [word for word in words if stands_alone(word)]
    found: list[Clause] = []
    last: Clause | None = None
    for verb in heads:
        start = _start_of(verb, heads, words)
        before, rest = words[start : verb.index], words[verb.index + 1 :]
        boundary = lows(words[max(0, start - 1) : start + 1])
        is_told = last and is_reported(verb) and verb.head is last.verb
        if last and _JOINTS.isdisjoint(boundary) and not (is_told or runs_on(verb)):
            continue
        clause = _clause(before, verb, rest, last)
        if last and (clause or (verb.dep != "conj" and not _BREAKS.isdisjoint(boundary))):
            last.rest, last = words[last.verb.index + 1 : start], None
        if clause:
            found.append(last := clause)
    found = [mended(clause) for clause in found if not any(other.reporter is clause for other in found)]
    # The parser may read "I like honey glazed ham" as a statement about honey.
    opens_plainly = words[0].low == "i" and low_at(words, 1) in PERSONAL_VERBS
    if not found or (opens_plainly and found[0].verb is not words[1]):
        found = guessed(words)
    for clause in found:
        clause.rest = without_afterthoughts(clause.rest)
        clause.own = clause.own and [clause.verb, *clause.rest]
    return found


def _start_of(verb: Word, heads: list[Word], words: list[Word]) -> int:
    """Where the run of words before the verb begins that belong to it, and to no other head."""
    for at in range(verb.index, 0, -1):
        owner = words[at - 1]
        while owner not in heads and owner.head:
            owner = owner.head
        if owner is not verb:
            return at
    return 0


def _clause(before: list[Word], verb: Word, rest: list[Word], last: Clause | None) -> Clause | None:
    is_verb = verb.is_verb or verb.child("aux", "auxpass") or lows(verb.children)[:1] == ["i"]
    if not is_verb or any(map(str.isdigit, verb.low)):
        return None
    if not (subject := _subject_of(verb, before)):
        is_shared = last and verb.dep == "conj" and verb.head is last.verb
        return _sharing_subject(last, without_opener(before), verb, rest) if last and is_shared else None
    lead = without_chatter(before[: before.index(subject[0])])
    if subject[0].low in BE or (low_at(lead, len(lead) - 1) in _ASKING and NEGATIONS.isdisjoint(lows(lead))):
        return None  # a question: "For Peru, do I need a visa"
    reporter = last if last and is_reported(verb) and verb.head is last.verb else None
    if reporter and reporter.verb.lemma in BELIEVING_VERBS:
        lead = [*reporter.subject, *reporter.middle, reporter.verb]
    middle = [word for word in before if word.index > subject[-1].index and not word.is_mark]
    return Clause(subject, verb, lead, middle, rest, reporter=reporter)


def _subject_of(verb: Word, before: list[Word]) -> list[Word]:
    """The parser often takes a subject such as "Chris and I" for an adverbial."""
    children = [child for child in reversed(verb.children) if child in before]
    heads = [child for child in children if child.dep in SUBJECTS]
    heads += [child for child in children if child.dep in ("npadvmod", "dep") and child.is_noun and verb.dep == "ROOT"]
    inside = {word for head in heads[:1] for word in head.subtree()}
    subject = trimmed([word for word in before if word in inside])
    is_apposed = lows(subject).count(",") == 1 and "and" not in lows(subject) and subject[-1].is_name
    return [word for word in subject if word.low != "," or not is_apposed]  # "My aunt, Bea," lost its second comma.


def _sharing_subject(first: Clause, middle: list[Word], verb: Word, rest: list[Word]) -> Clause | None:
    """A second verb takes the first's subject, unless a helper, a "not" or an "if" of the first may cover it too."""
    between = lows([*first.middle, *first.rest[: verb.index - first.verb.index - 1]])
    is_finite = verb.tag in _SIMPLE or (verb.tag == "VB" and first.verb.tag in _SIMPLE and "to" not in between)
    is_perfect = first.verb.tag == "VBN" and verb.tag in ("VBN", "VBD") and low_at(first.middle, 0) in ("have", "has")
    may_share_be = verb.tag == "VBD" and not BE.isdisjoint(lows(first.middle))  # "I'm based here and married"
    is_simple = (is_finite or is_perfect) and not (first.negated or may_share_be) and first.verb.tag != "VB"
    disagrees = verb.tag == "VBZ" and first.is_first_person and first.subject[0].text != "He"  # "He" is "the user"
    disagrees |= verb.low == "are" and lows(first.subject) == ["i"]
    # After a bare comma, a verb may be the speaker's ("Results came back, passed the lot"), an order or a label.
    is_loose = (verb.child("aux", "auxpass") or verb).tag not in ("VBZ", "MD") and not first.is_first_person
    is_loose |= low_at(rest, 0).isdigit()
    disagrees |= is_loose and {"and", "but"}.isdisjoint(between)
    if not (is_simple or verb.child("aux", "auxpass")) or disagrees or not CONDITIONS.isdisjoint(lows(first.lead)):
        return None
    shares_object = first.rest[0].low in ("and", "or")
    if shares_object or low_at(rest, 0) in ("", "i", "me", ",", "and", "or") or any(word.is_noun for word in middle):
        return None
    helper = first.middle[:1] if is_perfect and not verb.child("aux", "auxpass") else []
    return Clause(first.subject, verb, first.lead if first.hedged else [], [*helper, *middle], rest, own=[verb])
