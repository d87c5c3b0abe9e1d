"""Puts back the "I" that chat leaves out."""

from itertools import takewhile

from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import ALWAYS_CAPITALISED, IDENTITIES, OCCASIONS, OCCUPATIONS, ROLES
from scrubjay_extractor.text.words import Word, lows, supplied, trimmed

_LEADING_ADVERBS = word_set("leading_adverbs")
_IRREGULAR_PAST = word_set("irregular_past")
_IDENTITIES = IDENTITIES | OCCUPATIONS | ROLES
_NO_NAMES = ALWAYS_CAPITALISED | _IDENTITIES
_FINITE = frozenset({"is", "are", "was", "were", "has", "can", "will", "would", "makes", "sounds"})


def with_subject(words: list[Word]) -> list[Word]:
    """ "Just moved to Perth" becomes "I just moved to Perth", and "Vegan here" "I am vegan"."""
    texts = lows(words)
    at = next((at for at, text in enumerate(texts) if text not in _LEADING_ADVERBS), len(texts))
    if len(texts) < at + 2:
        return words
    for comma in (at for at, text in enumerate(texts[:12]) if text == "," and _lacks_subject(texts, at + 1)):
        if texts[0] == "i" or phrases("dropped_i").at(texts):
            return [*with_subject(words[: comma + 1]), *with_subject(words[comma + 1 :])]
    if texts[:2] in (["as", "a"], ["as", "an"], ["being", "a"]) and not _IDENTITIES.isdisjoint(texts[2:5]):
        return _led_by("I am", words[1:])
    if possible := phrases("possibly").at(texts):
        return [*supplied("Maybe"), *words[possible:]]
    if (naming := phrases("introducing").at(texts)) and _is_name(trimmed(words[naming:])):
        return [*supplied("I am called"), *words[naming:]]
    if leaving := phrases("last_day").at(texts):
        return [*supplied("I had my last day"), *words[leaving:]]
    if texts[0] == "my" and texts[1] in ("names", "birthdays") and "are" not in texts:
        return [words[0], *supplied(f"{texts[1][:-1]} is"), *words[2:]]
    if "here" in texts[1:5] and texts[texts.index("here") - 1] in _IDENTITIES and texts[0] not in ("i", "my", "the"):
        return _led_by("I am", [word for word in words if word.low != "here"])
    if length := phrases("dropped_my").at(texts):
        return _led_by("My", words) if "is" in texts[length : length + 3] else words
    if not _FINITE.isdisjoint(texts[at + 1 : at + 5]) and {"i", ",", "and", "but"}.isdisjoint(texts[:5]):
        return words
    if texts[0] in OCCASIONS and texts[1] in ("at", "on") and any(map(kind_of, texts[2:4])) and len(texts) <= 6:
        return [words[0], *supplied("is"), *words[1:]]
    if phrases("dropped_i_am").at(texts, at) and texts[0] != "from":
        return _led_by("I am", words)
    if texts[at] == "been":
        return _led_by("I have", words)
    is_past = _is_past(texts[at])
    is_verb = (is_past and not words[at].label and texts[at + 1] != ",") or phrases("dropped_i").at(texts, at)
    if is_verb and texts[0] != "always" and not phrases("not_dropped").at(texts, at):
        return _led_by("I", words)
    return _led_by("I", words) if texts[0] == "always" and is_past else words


def as_speaker(words: list[Word]) -> list[Word]:
    """In a fact posted directly, "User lives in Oslo" and "Is vegan" are about the speaker."""
    texts = lows(words)
    start = int(texts[:2] == ["the", "user"])
    # The parser reads "he", which agrees with the verb; the rules read "I".
    if texts[start : start + 2] == ["user", "'s"]:
        return [Word("His", "my", "My"), *words[start + 2 :]]
    if texts[start : start + 1] == ["user"]:
        return [Word("He", "i", "I"), *words[start + 1 :]]
    if phrases("dropped_user").at(texts, int(texts[0] in _LEADING_ADVERBS)):
        words[0].text = words[0].low
        return [Word("He", "i", "I"), *words]
    return _led_by("I am", words) if len(texts) == 1 and texts[0] in _IDENTITIES else with_subject(words)


def _lacks_subject(texts: list[str], at: int) -> bool:
    has_just = texts[at : at + 1] == ["just"] and any(map(_is_past, texts[at + 1 : at + 2]))
    return (
        has_just
        or bool(phrases("dropped_i").at(texts, at))
        or texts[at : at + 2] in (["based", "in"], ["living", "in"])
    )


def _is_past(text: str) -> bool:
    return text in _IRREGULAR_PAST or (text.endswith("ed") and not text.endswith("eed"))


def _is_name(words: list[Word]) -> bool:
    name = list(takewhile(lambda word: not word.is_mark, words))
    return 0 < len(name) <= 2 and all(
        word.shown.istitle() and not word.label and word.low not in _NO_NAMES for word in name
    )


def _led_by(subject: str, words: list[Word]) -> list[Word]:
    first = words[0]
    if not first.label:
        first.text = first.low
        first.shown = first.shown.lower() if first.shown.istitle() else first.shown
    return [*supplied(subject), *words]
