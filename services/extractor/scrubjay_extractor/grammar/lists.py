"""One clause for each item of a plain list, so that each can end alone. A list that is in doubt stays whole."""

from dataclasses import replace
from itertools import groupby, pairwise

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.verbs import opens_predicate
from scrubjay_extractor.text.vocabulary import COMPLETE_VERBS, OCCUPATIONS, PREPOSITIONS, SUBORDINATORS
from scrubjay_extractor.text.words import Word, low_at, lows, place_of, supplied

_SEPARATORS = frozenset({",", "and", "or"})
_NOT_IN_LIST = SUBORDINATORS - _SEPARATORS | {"between", "over", "with", "named", "called", "like", "me", "well", "'s"}
_OPENS_NO_ITEM = ("IN", "TO", "RB", "PRP", "MD", "WRB")
_LONGEST_STEM, _LONGEST_ITEM = 4, 3
_LONGEST_LIST = 30


def itemised(clause: Clause) -> list[Clause]:
    return [part for item in _items(clause) for part in _job_and_employer(item)]


def _items(clause: Clause) -> list[Clause]:
    rest, texts = clause.rest, lows(clause.rest)
    # Commas alone may part an address or a run of labels: "The chip is an ESP32, firmware 2.1, language C".
    is_run = any(b.low.isdigit() and (a.tag == "NNS" or (a.is_noun and "," in texts)) for a, b in pairwise(rest))
    needs_conjunction = texts.count(",") < 2 or (clause.verb.lemma == "be" and not clause.is_first_person)
    is_one = "only" in lows(clause.words) or phrases("pair").find(texts)
    if is_run or is_one or ({"and", "or"}.isdisjoint(texts) and needs_conjunction):
        return [clause]
    verbs = [clause.verb, *(word for word in rest if word.low not in _SEPARATORS)]
    if COMPLETE_VERBS.issuperset(lows(verbs)):  # "I don't drink or smoke"
        return [replace(clause, verb=verb, rest=[], own=[verb]) for verb in verbs]
    # The items of one plan or event belong together, and "My parents are Ida" would be no sentence.
    if clause.tense != "present" or (clause.verb.low == "are" and texts[0] not in PREPOSITIONS and rest[0].tag != "JJ"):
        return [clause]
    cut = place_of(_SEPARATORS, texts)
    start = _start_of_items(rest[:cut], rest[cut:])
    last = max(at for at, text in enumerate(texts) if text in _SEPARATORS)
    end = next((at for at in range(last + 2, len(rest)) if phrases("list_tail").at(texts, at)), len(rest))
    runs = groupby(rest[start:end], lambda word: word.low in _SEPARATORS)
    items = [list(run) for is_separator, run in runs if not is_separator]
    tail = rest[end:]
    # A closing "on Sundays" is said of every item, but "in May" of "pregnant and due in May" is not.
    is_tail_shared = not tail or (rest[end - 1].tag != "JJ" and texts[end] not in texts[:end])
    is_long = start > (1 if clause.verb.tag == "VBG" else _LONGEST_STEM)
    if clause.verb.tag == "VBG" and any(item[0].low.endswith("ing") for item in items):
        return [clause]
    if not cut or is_long or not is_tail_shared or not _NOT_IN_LIST.isdisjoint(texts) or not _are_items(items, tail):
        return [clause]
    stem = [word for word in rest[:start] if word.low not in ("both", "either")]
    items = [item[item[0].low == low_at(stem, len(stem) - 1) :] for item in items]  # "no kids and no pets"
    parts = [replace(clause, rest=[*stem, *item, *tail], listed=at > 0, own=item) for at, item in enumerate(items)]
    return parts if all(part.negated == clause.negated for part in parts) else [clause]


def _start_of_items(first: list[Word], others: list[Word]) -> int:
    """After the last preposition, or a verb whose objects are listed: "allergic to | nuts", "playing | chess"."""
    following = next((word for word in others if word.low not in _SEPARATORS), others[0])
    is_whole = {low_at(first, 0), following.low} <= {"a", "an"}  # "a fan of jazz and a runner"
    for at, word in reversed(list(enumerate(first[:-1], 1))):
        is_link = word.low in PREPOSITIONS and word.dep != "prt" and not is_whole
        has_objects = word.is_verb and word.dep != "amod" and not (following.is_verb or following.low.endswith("ing"))
        if is_link or has_objects or word.low in ("both", "either", "no"):
            return at
    return 0


def _are_items(items: list[list[Word]], tail: list[Word]) -> bool:
    """Each is a short phrase that borrows no word from another, as the first of "zombie and vampire films" does."""
    if not 1 < len(items) <= _LONGEST_LIST or any(len(item) > _LONGEST_ITEM for item in items):
        return False
    first, *others = items
    is_modifier = first[-1].dep in ("amod", "nmod", "nummod", "compound") and len(others[-1]) > 1
    is_apart = {item[0].tag == "PRP$" for item in items} == {True, False}
    return not (is_modifier or is_apart or any(_is_no_item([*item, *tail], first) for item in others))


def _is_no_item(item: list[Word], first: list[Word]) -> bool:
    is_clause = any(word.tag in ("VBZ", "VBD") or (word.verb_form and not first[-1].is_noun) for word in item[1:])
    is_action = item[0].tag in ("VB", "VBP", "VBZ", "VBD") or opens_predicate(item, is_third_person=False)
    has_verb = any(word.is_verb for word in first[:-1])
    # Neither "feel rested and | focused" nor "based in Oslo and | married to Kim" lists two things.
    is_state = item[0].tag in ("JJ", "VBN", "VBD") and (low_at(item, 1) in PREPOSITIONS or has_verb)
    is_other_deed = is_action and len(item) > 1 and not first[0].is_verb
    is_other_deed |= item[0].tag == "VBG" and len(item) > 1 and first[0].tag == "DT"
    return item[0].tag in _OPENS_NO_ITEM or is_state or is_clause or is_other_deed


def _job_and_employer(clause: Clause) -> list[Clause]:
    """ "I work as a nurse at Elm Clinic" says two things, and either can change without the other."""
    rest, texts = clause.rest, lows(clause.rest)
    at = place_of(("at", "for"), texts, len(texts))
    if at + 1 >= len(rest) or not rest[at + 1].text[0].isupper() or clause.tense != "present" or clause.negated:
        return [clause]
    if clause.verb.lemma == "work" and "as" in texts:
        first, second = sorted((at, texts.index("as")))
        return [clause] if first else [replace(clause, rest=rest[:second]), replace(clause, rest=rest[second:])]
    if clause.verb.low in ("am", "is") and at and texts[at - 1] in OCCUPATIONS and texts[0] not in ("the", "my"):
        (verb,) = supplied("work" if clause.verb.low == "am" else "works", "VBP")
        verb.lemma = "work"
        return [replace(clause, rest=rest[:at]), replace(clause, verb=verb, rest=rest[at:])]
    return [clause]
