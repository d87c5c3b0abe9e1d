"""The grammar by which a sentence may tell of a change: time, negation, number and tense."""

import re
from functools import lru_cache

from scrubjay.english.numbers import number
from scrubjay.english.words import is_irregular_form

_WORD = re.compile(r"[^\W_]+(?:['’.,:-][^\W_]+)*")
_RECENT = re.compile(
    r"\b(?:now|nowadays|lately|recently|currently|these days|since|just|finally|already|today|yesterday"
    r"|this (?:morning|week|month|year)|used to|instead|rather|any ?more|longer)\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"\b(?:not|no|never|used to|any ?more|longer)\b|n['’]t\b", re.IGNORECASE)
_LONG_AGO = re.compile(r"\b(?:when (?:i was|we were)|as a (?:child|kid|teenager)|growing up)\b", re.IGNORECASE)
_PRESENT = re.compile(r"\b(?:but|now|these days|any ?more|longer)\b", re.IGNORECASE)
_RETURN = re.compile(r"\b(?:again|back|after all)\b", re.IGNORECASE)
_STATE = re.compile(r"\b(?:again|new|last|off|done)\b", re.IGNORECASE)
_PLAIN_PASTS = frozenset({"had", "born", "quit", "split", "shut"})
"""Past forms that neither end in -ed nor have another stem."""
_LISTENING = re.compile(r"(?<!for )(?<!about )\bme\b", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(?:i|im|ive|my|me|we|our)\b", re.IGNORECASE)


def sets_now_against_before(text: str) -> bool:
    return bool(_RECENT.search(text))


def denies(text: str) -> bool:
    return bool(_DENIAL.search(text))


def goes_back(text: str) -> bool:
    return bool(_RETURN.search(text))


def may_mark_a_change(text: str) -> bool:
    """By a weaker sign, which most sentences that have it don't mean so."""
    return bool(denies(text) or _STATE.search(text) or numbers_in(text) or tells_of_the_past(text))


def tells_of_the_past(text: str) -> bool:
    words = _WORD.findall(text.lower())
    return any(word.endswith("ed") or word in _PLAIN_PASTS or is_irregular_form(word) for word in words)


def looks_far_back(text: str) -> bool:
    return bool(_LONG_AGO.search(text)) and not _PRESENT.search(text)


def is_of_the_speaker(text: str) -> bool:
    return bool(_FIRST_PERSON.search(text))


def is_about_own_affairs(request: str) -> bool:
    """The "me" of "tell me about tides" is only who is listening."""
    return is_of_the_speaker(_LISTENING.sub("", request))


@lru_cache(maxsize=1024)
def numbers_in(text: str) -> frozenset[str]:
    """Codes and times too. Not "one", which is mostly a pronoun."""
    words = (word for word in _WORD.findall(text.lower()) if word != "one")
    return frozenset(
        found for word in words if (found := number(word) or (word if any(map(str.isdigit, word)) else ""))
    )
