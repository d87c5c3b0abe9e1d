"""Puts back the "I" that chat leaves out."""

from itertools import takewhile

from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.vocabulary import AUXILIARIES, BEINGS, NO_GIVEN_NAMES, PLAIN_VERBS, WHAT_ONE_IS
from scrubjay_extractor.text.words import Word, lows, place_of, supplied, trimmed

LEADING_ADVERBS = word_set("leading_adverbs")
_IRREGULAR_PAST = word_set("irregular_past")
_NO_NAMES = NO_GIVEN_NAMES | WHAT_ONE_IS
_CALLED_BY_KIN = frozenset({"mum", "mom", "dad", "wife", "husband", "hubby", "son", "daughter", "grandma", "grandpa"})
FINITE = frozenset({"is", "are", "was", "were", "has", "can", "will", "would", "makes", "sounds"})


def with_subject(words: list[Word]) -> list[Word]:
    """ "Just moved to Perth" becomes "I just moved to Perth", and "Vegan here" "I am vegan"."""
    texts = lows(words)
    at = next((at for at, text in enumerate(texts) if text not in LEADING_ADVERBS), len(texts))
    if len(texts) < at + 2:
        return words
    for after in (at for at, text in enumerate(texts[:12], 1) if text == "," and phrases("dropped_i").at(texts, at)):
        if texts[0] == "i" or phrases("dropped_i").at(texts):
            return [*with_subject(words[:after]), *with_subject(words[after:])]
        if after == 2 and texts[0].isdigit() and len(texts[0]) == 2:  # an age
            return [*led_by("I am", words[:after]), *with_subject(words[after:])]
    if texts[0] == "i":
        return words
    return _introduction(words, texts) or _reworded(words, texts) or _with_i(words, texts, at)


def _introduction(words: list[Word], texts: list[str]) -> list[Word]:
    """ "As a nurse, …", "This is Ada", "Father of two here" """
    is_what = not WHAT_ONE_IS.isdisjoint(texts[2:5]) or ("," in texts and not phrases("as_something").at(texts))
    if phrases("as_someone").at(texts) and is_what:
        return [] if "your" in texts else led_by("I am", words[1:])
    if (naming := phrases("introducing").at(texts)) and _is_name(trimmed(words[naming:])):
        return [*supplied("I am called"), *words[naming:]]
    if not (here := place_of({"here"}, texts[:5])) or texts[0] in ("my", "the"):
        return []
    start = 2 * (texts[:2] == ["it", "is"])
    if _is_name(words[start:here]) and (start or texts[here + 1 : here + 2] == [","]):
        return [*supplied("My name is"), *words[start:here], *words[here + 1 :]]
    is_described = texts[place_of({"of", "in", "here"}, texts) - 1] in WHAT_ONE_IS
    return led_by("I am", [*words[:here], *words[here + 1 :]]) if is_described else []


def _reworded(words: list[Word], texts: list[str]) -> list[Word]:
    """Puts back an "is" or a "my"."""
    is_contracted = texts[1] == "names" or (texts[1][:-1] in BEINGS and texts[2:3] in (["a"], ["an"]))
    if texts[0] == "my" and is_contracted and "are" not in texts:  # "my names tariq", "my wifes a vet"
        return [words[0], *supplied(f"{texts[1][:-1]} is"), *words[2:]]
    if length := phrases("dropped_my").at(texts):
        return led_by("My", words) if "is" in texts[length : length + 3] else words
    if texts[0] in _CALLED_BY_KIN and (texts[1] in AUXILIARIES or texts[1].removesuffix("s") in PLAIN_VERBS):
        return led_by("My", words)
    return []


def _with_i(words: list[Word], texts: list[str], at: int) -> list[Word]:
    """`at` is where the verb would be."""
    if not FINITE.isdisjoint(texts[at + 1 : at + 5]) and {"i", ",", "and", "but"}.isdisjoint(texts[:5]):
        return words
    if phrases("dropped_i_am").at(texts, at) and texts[0] != "from":
        return led_by("I am", words)
    if texts[at] == "been":
        return led_by("I have", words)
    is_past = looks_past(texts[at])
    if texts[0] == "always":
        return led_by("I", words) if is_past else words
    is_verb = (is_past and not words[at].label and texts[at + 1] != ",") or phrases("dropped_i").at(texts, at)
    if is_verb and not phrases("not_dropped").at(texts, at):
        words = led_by("I", words)
        words[0].guessed = True
    return words


def looks_past(text: str) -> bool:
    return text in _IRREGULAR_PAST or (text.endswith("ed") and not text.endswith("eed"))


def _is_name(words: list[Word]) -> bool:
    name = list(takewhile(lambda word: not word.is_mark, words))
    return 0 < len(name) <= 2 and all(
        word.shown.istitle() and not word.label and word.low not in _NO_NAMES for word in name
    )


def led_by(subject: str, words: list[Word]) -> list[Word]:
    first = words[0]
    if not first.label:
        first.text = first.low
        first.shown = first.shown.lower() if first.shown.istitle() else first.shown
    return [*supplied(subject), *words]
