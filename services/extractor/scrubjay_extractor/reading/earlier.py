"""Pronouns whose antecedent is never parsed: it is in a question, or in the turn before."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from scrubjay_extractor.reading.previous import Previous
from scrubjay_extractor.reading.requests import asks
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import (
    ALWAYS_CAPITALISED,
    AUXILIARIES,
    BEINGS,
    MEN,
    PREPOSITIONS,
    SUBORDINATORS,
    WOMEN,
)
from scrubjay_extractor.text.words import Word, borrowed, link_to_place, lows, place_of, supplied

_SEVERAL = frozenset({f"{being}s" for being in BEINGS} | {"children", "grandchildren", "babies", "puppies", "family"})
_FITTING = {"he": BEINGS - WOMEN, "she": BEINGS - MEN, "they": _SEVERAL}
_POSSESSIVE = {"his": "he", "her": "she", "their": "they"}
_ENDS_PHRASE = AUXILIARIES | PREPOSITIONS | SUBORDINATORS | {"?", ",", "'s"}
_NO_PLACES = ALWAYS_CAPITALISED | {"i"}
_LONGEST_PHRASE = 3


class EarlierMentions:
    """Reads a message's sentences in order. What a parsed sentence names is left to grammar/pronouns.py."""

    def __init__(self, previous: Previous) -> None:
        self._previous = previous
        self._passed_over: list[Word] = []
        self._last: list[Word] = []

    def note(self, words: list[Word], is_parsed: bool) -> None:
        self._last, self._passed_over = words, [] if is_parsed else words
        if any(word.low in BEINGS or word.low in _SEVERAL or _is_named(word) for word in words):
            self._previous = Previous(None)

    def resolve(self, words: list[Word]) -> list[Word]:
        if len(words) < 2:
            return words
        if (cut := _pronoun_after_request(words)) and (
            being := _only(_owned(words[:cut], "my", _FITTING[words[cut].low]))
        ):
            return [*words[:cut], *supplied("My"), *borrowed(being), *words[cut + 1 :]]
        first = words[0].low
        if phrases("describing").at(lows(words)) and (being := _only(_owned(self._last[:3], "my", BEINGS))):
            words[0].text = words[0].shown = first
            verb = "is" if {"born", "diagnosed"}.isdisjoint(lows(words[:2])) else "was"
            return [*supplied("My"), *borrowed(being), *supplied(verb), *words]
        if fitting := _FITTING.get(_POSSESSIVE.get(first, first)):
            owner = supplied("'s") if first in _POSSESSIVE else []
            being = self._being(fitting)
            return [*supplied("My"), *borrowed(being), *owner, *words[1:]] if being else words
        if first == "mine" and (thing := next(self._things(), None)):
            return [*supplied("My"), *borrowed(thing), *words[1:]]
        return self._with_place(words) if first in ("i", "we") else words

    def _being(self, fitting: frozenset[str]) -> list[Word]:
        """The "dad" of "What can I get my dad? He loves fishing", or of "How is your dad?" in the turn before."""
        found = [*_owned(self._passed_over, "my", fitting)]
        if not found and "your" in self._previous.text.lower():
            found = [being for words in self._previous.sentences for being in _owned(words, "your", fitting)]
        return _only(found)

    def _things(self) -> Iterator[list[Word]]:
        """The "favourite film" of "What's your favourite film? Mine is …" or "My favourite film is Alien"."""
        for words in (self._passed_over, *self._previous.sentences):
            for at in (at + 1 for at, word in enumerate(words) if word.low in ("my", "your")):
                thing = list(takewhile(lambda word: word.low not in _ENDS_PHRASE, words[at:]))
                is_described = lows(words[at + len(thing) :][:1]) in (["is"], ["are"])
                is_asked = lows(words[max(0, at - 2) : at]) in (["is", "your"], ["are", "your"]) and "how" not in lows(
                    words[:at]
                )
                if 0 < len(thing) <= _LONGEST_PHRASE and (is_described or is_asked):
                    yield thing

    def _with_place(self, words: list[Word]) -> list[Word]:
        """After "I love Porto", the "there" of "I grew up there" is Porto."""
        if not (there := phrases("being_there").find(lows(words))):
            return words
        said = [self._passed_over, *self._previous.sentences]
        places = [place for sentence in said for place in _places(sentence)]
        if len(places) != 1:
            return words
        return [
            *words[: there.stop - 1],
            *link_to_place(words[there.start]),
            *borrowed(places[0]),
            *words[there.stop :],
        ]


def _pronoun_after_request(words: list[Word]) -> int:
    """Where the "he" of "what can I get my dad, he loves fishing" is, or 0."""
    at = place_of(_FITTING, lows(words))
    return at if at and words[at - 1].low in (",", "-") and asks(words) else 0


def _only(beings: Iterable[list[Word]]) -> list[Word]:
    by_noun = {being[-1].low: being for being in beings}
    return by_noun.popitem()[1] if len(by_noun) == 1 else []


def _is_named(word: Word) -> bool:
    return bool(word.label) or (word.text[0].isupper() and not word.opens and word.low not in _NO_PLACES)


def _owned(words: list[Word], owner: str, fitting: frozenset[str]) -> Iterator[list[Word]]:
    texts = lows(words)
    for at, text in enumerate(texts):
        if text in fitting and owner in texts[max(0, at - 2) : at] and BEINGS.isdisjoint(texts[at + 1 : at + 3]):
            yield words[at - (texts[at - 1] != owner) : at + 1]


def _places(words: list[Word]) -> Iterator[list[Word]]:
    for at, word in enumerate(words[1:], 1):
        is_place = word.label == "place" or words[at - 1].low in ("in", "to", "from", "visit", "visited")
        if is_place and _is_named(word) and not _is_named(words[at - 1]):
            yield list(takewhile(_is_named, words[at:]))
