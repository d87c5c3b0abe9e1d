"""A correction of the speaker's last turn: "sorry, I meant Tuesday"."""

from scrubjay_extractor.reading.previous import statements_in
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import AUXILIARIES, PREPOSITIONS, SUBJECT_PRONOUNS
from scrubjay_extractor.text.words import Sentence, Word, borrowed, lows, span_of, trimmed

_CLAUSE_WORDS = AUXILIARIES | SUBJECT_PRONOUNS
_LONGEST_CORRECTION = 4


def corrected(typed: list[Word], own_previous: str) -> list[Sentence]:
    """The last statement withdrawn, and said again with the correction in place."""
    new, old = _correction(typed)
    if not 0 < len(new) <= _LONGEST_CORRECTION or not _CLAUSE_WORDS.isdisjoint(lows(new)):
        return []
    for said in reversed(statements_in(own_previous)):
        if place := _place_named(lows(old), said) if old else _place_for(new, said):
            anew = [*borrowed(said[: place.start]), *new, *borrowed(said[place.stop :])]
            return [Sentence(said, "withdraw", span_of(typed)), Sentence(anew, "state", span_of(typed))]
    return []


def _correction(typed: list[Word]) -> tuple[list[Word], list[Word]]:
    """What is right and, if it is named, what was wrong."""
    words = without_opener(typed)
    apologises = bool(phrases("slip").find(lows(typed[: len(typed) - len(words)])))
    announced = phrases("correction").at(lows(words))
    new = trimmed(words[announced or apologises * phrases("restating").at(lows(words)) :])
    if tail := phrases("correction_tail").find(lows(new)):
        new = new[: tail.start]
    texts = lows(new)
    if "not" in texts[1:]:
        cut = texts.index("not", 1)
        return trimmed(new[:cut]), trimmed(new[cut + 1 :])
    # After "sorry" or a star, a lone number, day or name is enough.
    is_value = all(_kind(word) or word.low in PREPOSITIONS for word in new)
    return new if announced or (apologises and is_value) else [], []


def _place_named(old: list[str], said: list[Word]) -> range:
    texts = lows(said)
    return next((range(at, at + len(old)) for at in range(len(texts)) if texts[at : at + len(old)] == old), range(0))


def _place_for(new: list[Word], said: list[Word]) -> range:
    """The last words of the same kind as the correction: a day for a day, a name for a name, else the last word."""
    texts, kind = lows(said), _kind(new[0])
    if new[0].low in texts[1:] and len(new) > 1:
        return range(texts.index(new[0].low, 1), len(texts))
    if new[-1].low in texts[1:] and len(new) > 1:
        end = texts.index(new[-1].low, 1) + 1
        return range(max(1, end - len(new)), end)
    alike = [at for at, word in enumerate(said) if at and kind and _kind(word) == kind]
    if not alike:
        return range(len(said) - 1, len(said)) if kind in ("", "name") and len(said) > 2 else range(0)
    start = alike[-1]
    while start - 1 in alike:
        start -= 1
    return range(start, alike[-1] + 1)


def _kind(word: Word) -> str:
    kind = kind_of(word.low)
    return "number" if kind == "time" else kind or ("name" if word.text[0].isupper() and word.low != "i" else "")
