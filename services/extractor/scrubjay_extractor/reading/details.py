"""What must be remembered whatever it says: "note that …", "Allergies: nuts", a phone or an order number."""

import re
from collections.abc import Iterator
from itertools import pairwise

from scrubjay_extractor.reading.requests import asks
from scrubjay_extractor.text.lexicon import Phrases, data, phrases, word_set
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.vocabulary import FAVOURITE, SUBJECT_PRONOUNS
from scrubjay_extractor.text.words import Word, after_last, low_at, lows, place_of, supplied, trimmed

_FIELDS = [(Phrases(field["labels"]), field["says"], field.get("lists")) for field in data("questions")["field"]]
_NO_VALUES = word_set("evasions") | SUBJECT_PRONOUNS | {"n/a", "no", "unknown", "tbd", "yes"}
_IDENTIFIER = re.compile(r"[\w.+-]+@\S+\.\w+|[+#]?(?=[\w/-]{5})(?:[a-z/-]*\d){2}[\w/-]*(?: .*)?|[+(]?[ \d()-]{9}.*")
_LINKS = frozenset({":", "is", "'s", "-", "="})
_LONGEST_LABEL = 4


def asked_to_remember(words: list[Word]) -> list[Word] | None:
    """What is to be remembered, or None if nothing is. Empty after a bare "remember that"."""
    start = phrases("polite").at(texts := lows(words))
    start += low_at(words, start) in ("please", "just", "also")
    if (length := phrases("remembering").at(texts, start)) and not phrases("no_remembering").at(texts, start):
        told = trimmed(words[start + length :])
        is_recollection = texts[-1] == "?" and not start
        if is_recollection or low_at(told, 0) == "to" or (told and asks(told) and ":" not in texts):
            return None
        return [] if lows(told) in (["please"], ["for", "me"]) else told
    last = max(after_last(",", texts), after_last("-", texts))
    return trimmed(words[:last]) if last and asked_to_remember(without_opener(words[last:])) == [] else None


def fields(words: list[Word]) -> Iterator[list[Word]]:
    """Cuts "email jo@example.com, phone 0161 496 0000" before each label. Any other sentence comes back whole."""
    joints = (at for at, word in enumerate(words) if word.low in (",", "and"))
    cuts = [at for at in joints if filled_in(without_opener(words[at + 1 : at + 10])) or _ends_greeting(words, at)]
    return (words[start + 1 : end] for start, end in pairwise([-1, *cuts, len(words)]))


def _ends_greeting(words: list[Word], at: int) -> bool:
    """As in "I'm Jo, account 55120". In any other sentence, a number needs the words before it."""
    texts = lows(words[: at + 10])
    named = phrases("introducing").at(texts) or phrases("introduction").at(texts)
    is_name = 0 < named < at and all(word.shown[0].isupper() for word in words[named:at])
    return is_name and bool(phrases("identifying").at(texts, at + 1) and identifying(words[at + 1 :]))


def filled_in(words: list[Word]) -> list[Word]:
    """The statement that a label and its values make, if the words are that."""
    words = words[low_at(words, 0) == "my" :]
    texts = lows(words)
    colon = place_of({":"}, texts[: _LONGEST_LABEL + 1])
    if not (length := colon or phrases("contact").at(texts)):
        return []
    values = trimmed(words[length + (low_at(words, length) in _LINKS) :])
    if not values or values[0].low in _NO_VALUES or texts[-1] == "?" or not (colon or _is_identifier(values)):
        return []
    for labels, says, lists in _FIELDS:
        if labels.at(texts) == length and (_is_identifier(values) or not phrases("contact").at(texts)):
            if lists and (last := after_last(",", lows(values))) and "and" not in lows(values):
                values = [*values[: last - 1], *supplied("and"), *values[last:]]
            return [*supplied(says), *values]
    is_detail = texts[0] in FAVOURITE or texts[length - 1] in word_set("own_details")
    return [*supplied(f"My {' '.join(texts[:length])} is"), *values] if is_detail else []


def identifying(words: list[Word]) -> list[Word]:
    """The words that give an address, or the number of a phone or an order. Of a request, only "my order 12345"."""
    texts = lows(words)
    if not (label := phrases("identifying").find(texts)):
        return []
    at = label.stop + (low_at(words, label.stop) in _LINKS)
    if not _is_identifier(words[at:]):
        return []
    is_request = (asks(words) and label.start > 0) or texts[-1] == "?"
    if not is_request:
        return trimmed(words)
    end = next((end for end in range(at + 1, len(words)) if not texts[end].isdigit()), len(words))
    return words[label.start - (low_at(words, label.start - 1) == "my") : end]


def _is_identifier(words: list[Word]) -> bool:
    return bool(_IDENTIFIER.fullmatch(" ".join(lows(words[:1]))) or _IDENTIFIER.fullmatch(" ".join(lows(words[:6]))))
