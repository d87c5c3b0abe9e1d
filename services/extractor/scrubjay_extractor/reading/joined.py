"""Cuts "I live in Riga and work at Acme" in two. The parser often takes a second verb or subject for a list item."""

from collections.abc import Iterator

from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.verbs import TAKING_THINGS, opens_predicate
from scrubjay_extractor.text.vocabulary import (
    AUXILIARIES,
    BEINGS,
    COMPLETE_VERBS,
    DETERMINERS,
    HEDGES,
    NEGATIONS,
    PERSONAL_PRONOUNS,
    PERSONAL_VERBS,
    QUESTION_WORDS,
    SUBORDINATORS,
    SYSTEMS,
    TAKES_CLAUSE,
)
from scrubjay_extractor.text.words import Word, borrowed, low_at, lows, place_of, supplied, trimmed

_JOINTS = frozenset({"and", "but", ","})
_ADVERBS = word_set("leading_adverbs") - HEDGES - NEGATIONS | {"often", "only", "sometimes"}
_UNREAL = AUXILIARIES - {"am", "is", "are", "do", "does", "have", "has"} | HEDGES | {"said", "heard", "told"}
_BINDING = (SUBORDINATORS | QUESTION_WORDS | TAKES_CLAUSE | _UNREAL) - _JOINTS - TAKING_THINGS
"""What follows one of these may belong to it: "I think Ana sings and Tom plays the cello"."""
_IN_ANOTHER_CLAUSE = PERSONAL_PRONOUNS | {"is", "are"}
_ACTORS = BEINGS | SYSTEMS
_OF_PEOPLE = PERSONAL_VERBS - {"lead", "report"} | {"eat", "need", "want"}
_LONGEST_SUBJECT = 3
_OPENING = _LONGEST_SUBJECT + 3
"""How many words show whether a statement starts."""


def unjoined(words: list[Word]) -> Iterator[list[Word]]:
    subject = words[:1] if low_at(words, 0) in ("i", "we") else _third_person(words)
    said_from, lead = len(subject), list[Word]()
    for at in range(said_from, place_of(_BINDING, lows(words), len(words) - 2) if subject else 0):
        if words[at].low not in _JOINTS or lows(words[at : at + 2]) == [",", "like"]:
            continue
        second = words[at + 1 : at + 1 + _OPENING]
        is_shared = opens_predicate(
            second[second[0].low in _ADVERBS :], is_third_person=subject[0].low not in ("i", "we")
        )
        # An allergy must outlive whatever it follows: "I'm based in Oslo and allergic to figs".
        is_allergy = bool(phrases("and_allergic").at(lows(words), at)) and lows(words[:2]) == ["i", "am"]
        is_shared = is_shared or is_allergy
        other = [] if is_shared or words[at].low == "," else _third_person(second)
        if not (is_shared or other):
            continue
        said = trimmed(words[said_from : at - (words[at - 1].low == "and")])
        texts = [word.low for word in said if word.low not in _ADVERBS]
        if len(texts) < 2 or (is_shared and _may_take_second_verb(texts, second[0].low)):
            break
        yield [*(lead or subject), *said]
        subject, lead = other or subject, [] if other else borrowed(subject)
        lead += supplied("am") * is_allergy
        said_from = at + 1 + len(other)
    yield [*(lead or subject), *words[said_from:]]


def _third_person(words: list[Word]) -> list[Word]:
    """The "Ana", "my son" or "the API" that opens a statement."""
    if len(words) > 2 and words[0].low in word_set("given_names") and words[1].text.endswith("s"):
        return words[:1]
    for length in range(1, _LONGEST_SUBJECT + 1):
        if opens_predicate(words[length : length + 3], is_third_person=True):
            subject, texts = words[:length], lows(words[:length])
            is_named = all(word.text.istitle() and word.low not in DETERMINERS for word in subject)
            is_known = texts[0] in ("my", "our", "his", "her", "the") and not _ACTORS.isdisjoint(texts)
            is_known = is_known or (texts[0] in ("my", "our") and length > 1 and words[length].low == "is")
            is_lone = length == 1 and (texts[0] in ("he", "she") or words[1].low.removesuffix("s") in _OF_PEOPLE)
            return subject if (is_named or is_known or is_lone) and _JOINTS.isdisjoint(texts) else []
    return []


def _may_take_second_verb(said: list[str], opening: str) -> bool:
    """Whether a "to", a "not" or another subject may reach it: "I don't stay in and eat pizza"."""
    if not _IN_ANOTHER_CLAUSE.isdisjoint(said[2:]):
        return True
    if opening == "now":
        return False
    has_infinitive = any(text == "to" and said[at] not in COMPLETE_VERBS for at, text in enumerate(said[1:-1]))
    return has_infinitive or (not NEGATIONS.isdisjoint(said) and opening.removesuffix("s") not in PERSONAL_VERBS)
