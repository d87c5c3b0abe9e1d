"""One clause for each item of a list: "I like tea and coffee" is two."""

from dataclasses import replace

from scrubjay_extractor.grammar.clause import Clause
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.verbs import opens_predicate
from scrubjay_extractor.text.vocabulary import BEINGS, COMPLETE_VERBS, OCCUPATIONS, PREPOSITIONS
from scrubjay_extractor.text.words import Word, low_at, lows, place_of, supplied, trimmed

_SEPARATORS = frozenset({",", "and", "or", "nor", "&"})
_NOT_IN_LIST = frozenset({"between", "than", "over", "named", "called", "like", "as", "that", "who", "which", "when"})
_LONGEST_ITEM = 4
_LONGEST_LIST = 30


def itemised(clause: Clause) -> list[Clause]:
    if low_at(clause.rest, 0) == "neither" and clause.verb.tag == "VBP" and clause.verb.lemma != "be":
        clause = replace(clause, middle=[*clause.middle, *supplied("do not")], rest=clause.rest[1:])
    return [part for item in _items(clause) for part in _job_and_employer(item)]


def _items(clause: Clause) -> list[Clause]:
    rest = clause.rest
    texts = lows(rest)
    if "but" in texts and texts[texts.index("but") + 1 :][:1] == ["not"] and not clause.negated:
        return _contrasted(clause, texts.index("but"))
    verbs = [word for word in rest if word.low not in _SEPARATORS]
    if 0 < len(verbs) < len(rest) and COMPLETE_VERBS.issuperset(lows([clause.verb, *verbs])):
        # "I don't drink or smoke", where the parser takes the second verb for an object.
        return [replace(clause, verb=verb, rest=[], own=[verb]) for verb in (clause.verb, *verbs)]
    cut = place_of(_SEPARATORS, texts)
    is_list = texts.count(",") > 1 or not {"and", "or", "nor", "&"}.isdisjoint(texts)
    if not cut or not is_list or phrases("pair").find(texts) or "well" in texts[cut:-1] or "me" in texts[:cut]:
        return [clause]
    if texts[cut] == "&" and texts[0] in ("at", "for") and rest[cut - 1].is_name:
        return [clause]  # a firm's name
    start = _start_of_item(rest, cut)
    if start > 1 and (clause.verb.tag == "VBG" or clause.tense != "present" or texts[start - 1] == "with"):
        # The items of one plan or event belong together, as do companions.
        return [clause]
    if (
        not _NOT_IN_LIST.isdisjoint(texts[texts[0] == "as" : cut])
        or start > _LONGEST_ITEM
        or rest[cut - 1].dep in ("amod", "nmod", "nummod")
    ):
        return [clause]
    items, tail = _split(rest[start:])
    if not _are_items(items, tail) or (items[0][-1].tag == "CD" and clause.verb.low == "are"):  # "My kids are 5 and 7"
        return [clause]
    if clause.verb.low == "are" and clause.subject[-1].lemma in BEINGS and items[0][0].is_name:
        return [clause]  # "My parents are Ida" is no sentence
    if tail and start > 1 and tail[0].low == texts[start - 1]:
        return _in_parallel(clause, cut, [*items[-1], *tail]) if len(items) == 2 else [clause]
    stem = [word for word in rest[:start] if word.low not in ("both", "either")]
    items = [item[item[0].low == low_at(stem, len(stem) - 1) :] for item in items]  # "no kids and no pets"
    parts = [replace(clause, rest=[*stem, *item, *tail], listed=at > 0, own=item) for at, item in enumerate(items)]
    # No item may lose the negation that covered it.
    return parts if all(part.negated == clause.negated for part in parts) else [clause]


def _start_of_item(rest: list[Word], cut: int) -> int:
    """After the last preposition, or a verb whose objects are listed: "allergic to | nuts", "playing | chess"."""
    following = next((word for word in rest[cut:] if word.low not in _SEPARATORS), rest[cut])
    for at in range(cut - 2, -1, -1):
        word = rest[at]
        if (
            word.low in PREPOSITIONS
            and word.dep != "prt"
            and not (following.low in ("a", "an") and rest[0].low in ("a", "an"))
        ):
            return at + 1
        if word.low in ("both", "either", "no") or (
            word.is_verb and word.dep != "amod" and not following.is_verb and not following.low.endswith("ing")
        ):
            return at + 1
    return 0


def _split(words: list[Word]) -> tuple[list[list[Word]], list[Word]]:
    """The items, and what follows the last one and applies to all: "on Sundays"."""
    items: list[list[Word]] = [[]]
    is_last = False
    for at, word in enumerate(words):
        if word.low in _SEPARATORS:
            is_last = is_last or word.low != ","
            items += [[]] * bool(items[-1])
        elif is_last and items[-1] and (phrases("list_tail").at(lows(words), at) and word.low != "of"):
            return items, words[at:]
        else:
            items[-1].append(word)
    return [item for item in items if item], []


def _are_items(items: list[list[Word]], tail: list[Word]) -> bool:
    if not 1 < len(items) <= _LONGEST_LIST or not all(_is_item(item, items[0]) for item in items):
        return False
    if tail and (tail[0].low == "with" or items[-1][-1].tag == "JJ"):
        return False  # It is the last item's own: "I'm pregnant and due in May".
    first, *others = items
    if any(item[0].tag == "PRP$" and not {"a", "an"}.isdisjoint(lows(item)) for item in others):
        return False  # "My mum was a vet and my dad a painter"
    if first[-1].tag in ("JJ", "VBN") and any(
        len(item) > 1 and item[-1].verb_form and item[0].tag != "DT" for item in others
    ):
        return False  # "I'm tired and work sucks"
    # "I want to move to Oslo and work at Acme"
    return first[0].is_verb or not any(
        (item[0].tag in ("VB", "VBP") and len(first) > 1) or _is_predicate([*item, *tail]) for item in others
    )


def _is_item(item: list[Word], first: list[Word]) -> bool:
    if len(item) > _LONGEST_ITEM or item[0].low in PREPOSITIONS or item[0].tag in ("RB", "PRP", "WDT", "WP"):
        return False
    is_apposition = item[-1].dep == "appos" and item[-1].text[0].isupper() and not first[-1].text[0].isupper()
    return not is_apposition and not any(word.tag in ("VBZ", "VBD", "MD") and word.dep != "conj" for word in item)


def _in_parallel(clause: Clause, cut: int, second: list[Word]) -> list[Clause]:
    """ "We use Postgres for billing and Redis for caching", unlike "I make toys for cats and dogs for a living"."""
    first = clause.rest[:cut]
    if clause.negated or not (first[0].is_name and second[0].is_name):
        return [clause]
    return [replace(clause, rest=first), replace(clause, rest=second, listed=True, own=second)]


def _is_predicate(words: list[Word]) -> bool:
    return opens_predicate(words, is_third_person=False) or opens_predicate(words, is_third_person=True)


def _contrasted(clause: Clause, but: int) -> list[Clause]:
    """ "I like cats but not dogs" """
    first, second = trimmed(clause.rest[:but]), clause.rest[but + 2 :]
    if not first or not second or clause.verb.tag != "VBP":
        return [clause]
    is_linked = second[0].low in PREPOSITIONS
    stem = first[: place_of({second[0].low}, lows(first)) if is_linked else _start_of_item(clause.rest, but)]
    if clause.verb.lemma == "be":
        denial = replace(clause, rest=[clause.rest[but + 1], *stem, *second])
    else:
        denial = replace(clause, middle=supplied("do not"), rest=[*stem, *second])
    return [*_items(replace(clause, rest=first)), denial]


def _job_and_employer(clause: Clause) -> list[Clause]:
    """ "I work as a nurse at Elm Clinic" says two things, and either can change without the other."""
    rest, texts = clause.rest, lows(clause.rest)
    at = next(
        (at for at, text in enumerate(texts[:-1]) if text in ("at", "for") and rest[at + 1].text[0].isupper()), None
    )
    if at is None or clause.tense != "present" or clause.negated:
        return [clause]
    if clause.verb.lemma == "work" and "as" in texts:
        first, second = sorted((at, texts.index("as")))
        return (
            [replace(clause, rest=rest[first:second]), replace(clause, rest=rest[second:])] if first == 0 else [clause]
        )
    if clause.verb.low in ("am", "is") and at and texts[at - 1] in OCCUPATIONS and texts[0] not in ("the", "my"):
        (verb,) = supplied("work" if clause.verb.low == "am" else "works", "VBP")
        verb.lemma = "work"
        return [replace(clause, rest=rest[:at]), replace(clause, verb=verb, rest=rest[at:])]
    return [clause]
