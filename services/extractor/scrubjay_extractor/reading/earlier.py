"""A "he" or "she" whose antecedent is never parsed: it is in a question, or in the turn before."""

from scrubjay_extractor.reading.previous import Previous
from scrubjay_extractor.reading.subjects import led_by
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import BEINGS, UNFITTING
from scrubjay_extractor.text.words import Word, borrowed, low_at, lows, supplied, written

_SEVERAL = frozenset({f"{being}s" for being in BEINGS} | {"children", "babies", "puppies", "family"})
_FITTING = {pronoun: BEINGS - unfitting for pronoun, unfitting in UNFITTING.items()} | {"they": _SEVERAL}


class EarlierMentions:
    """Reads a message's sentences in order. What a parsed sentence names is left to grammar/pronouns.py."""

    def __init__(self, previous: Previous) -> None:
        self._previous = previous
        self._passed_over: list[Word] = []
        self._last: list[Word] = []
        self.is_of_others = any(word.strip("?").removesuffix("'s") in BEINGS for word in previous.text.split()[-10:])

    def note(self, words: list[Word], is_parsed: bool) -> None:
        self._last, self._passed_over = words, [] if is_parsed else words
        has_name = any(word.text.istitle() and not word.opens and word.low != "i" for word in words)
        if has_name or any(word.low in BEINGS or word.low in _SEVERAL for word in words):
            self._previous = Previous(None)

    def resolve(self, words: list[Word]) -> list[Word]:
        """The "He" of "What can I get my dad? He loves fishing" is "My dad", as it is after "How is your dad?"."""
        # After "My son is 4", a bare "Allergic to eggs" is not about the speaker.
        if phrases("describing").at(lows(words)) and (found := _owned(self._last[:3], "my", BEINGS)):
            return led_by(f"My {written(found.popitem()[1])} is", words)
        if not (fitting := _FITTING.get(low_at(words, 0))):
            return words
        found = _owned(self._passed_over, "my", fitting)
        if not found and "your" in self._previous.text.lower():
            found = _owned([word for said in self._previous.sentences for word in said], "your", fitting)
        owner = supplied("'s") if words[0].low in ("his", "her") else []
        return [*supplied("My"), *borrowed(found.popitem()[1]), *owner, *words[1:]] if len(found) == 1 else words


def _owned(words: list[Word], owner: str, fitting: frozenset[str]) -> dict[str, list[Word]]:
    texts = lows(words)
    return {
        text: words[at - (texts[at - 1] != owner) : at + 1]
        for at, text in enumerate(texts)
        if text in fitting and owner in texts[max(0, at - 2) : at] and BEINGS.isdisjoint(texts[at + 1 : at + 3])
    }
