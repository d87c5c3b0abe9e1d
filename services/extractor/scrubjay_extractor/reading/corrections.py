"""A correction of the speaker's last turn: "sorry, I meant Tuesday"."""

from difflib import get_close_matches

from scrubjay_extractor.reading.previous import own_sentences_before
from scrubjay_extractor.reading.subjects import with_subject
from scrubjay_extractor.text.keys import alternative
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.openers import without_leading, without_opener
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import AUXILIARIES, LANGUAGES, PREPOSITIONS, SUBJECT_PRONOUNS, VAGUE
from scrubjay_extractor.text.words import Sentence, Word, borrowed, lows, place_of, span_of, trimmed

_CLAUSE_WORDS = AUXILIARIES | SUBJECT_PRONOUNS
_LONGEST_CORRECTION = 4
_ALIKE = 0.7


def corrected(typed: list[Word], own_previous: str, *, was_asked: bool) -> list[Sentence]:
    """The last statement withdrawn, and said again with the correction in place.

    `was_asked`: a question came between, and "Actually, Tuesday" answers that.
    """
    new, old = _correction(typed, own_previous.lower().rstrip(".!").split(), was_asked)
    if not 0 < len(new) <= _LONGEST_CORRECTION or not _CLAUSE_WORDS.isdisjoint(lows(new)):
        return []
    for said in reversed(own_sentences_before(own_previous)):
        if said[-1].low != "?" and (place := _place_named(lows(old), said) if old else _place_for(new, said)):
            anew = [*borrowed(said[: place.start]), *new, *borrowed(said[place.stop :])]
            span = span_of(typed)
            return [Sentence(with_subject(said), "withdraw", span), Sentence(with_subject(anew), "state", span)]
    return []


def _correction(typed: list[Word], said: list[str], was_asked: bool) -> tuple[list[Word], list[Word]]:
    """What is right and, if it is named, what was wrong."""
    words = without_opener(typed)
    opener = lows(typed[: len(typed) - len(words)])
    apologises = bool(phrases("slip").find(opener) or (phrases("second_thought").find(opener) and not was_asked))
    apologises = apologises and not phrases("courtesy").find(opener)
    announced = phrases("correction").at(lows(words))
    new = trimmed(words[announced or apologises * phrases("restating").at(lows(words)) :])
    if tail := phrases("correction_tail").find(lows(new)):
        new = new[: tail.start]
    texts = lows(new)
    if apologises and texts[:1] == ["not"] and (cut := place_of({",", "but", "-"}, texts)):
        return without_leading("restating", trimmed(new[cut + 1 :])), new[1:cut]
    if "not" in texts[1:]:
        cut = texts.index("not", 1)
        return trimmed(new[:cut]), trimmed(new[cut + 1 :])
    if phrases("editing").at(lows(words)) and not apologises:
        # Most often this is about the reply: "make it shorter", "that should be a table".
        return new if all(map(_kind, new)) else [], []
    if announced:
        is_aside = lows(words[:2]) == ["i", "mean"] or texts[:1] == ["to"]  # "I mean, really", "I meant to ask"
        return [] if VAGUE.issuperset(texts) or (is_aside and not any(map(_kind, new))) else new, []
    # After "sorry" or a star, a lone number, day or name is enough, with any words that it was said with.
    is_value = all(_kind(word) or word.low in PREPOSITIONS or (at and word.low in said) for at, word in enumerate(new))
    may_address = new == trimmed(words) and not phrases("typing_slip").find(opener) and _may_be_listener(new, said)
    return new if apologises and is_value and not may_address else [], []


def _may_be_listener(new: list[Word], said: list[str]) -> bool:
    """ "Sorry, Claude" corrects nothing. A well-known place does, and so does another spelling of a word just said."""
    names = [word for word in new[:1] if _kind(word) == "name" and not word.well_known]
    return any(not get_close_matches(name.low, said, cutoff=_ALIKE) for name in names)


def _place_named(old: list[str], said: list[Word]) -> range:
    texts = lows(said)
    return next((range(at, at + len(old)) for at in range(len(texts)) if texts[at : at + len(old)] == old), range(0))


def _place_for(new: list[Word], said: list[Word]) -> range:
    """The last words of the same kind as the correction: a day for a day, a name for a name, else the last word."""
    texts, kind = lows(said), _kind(new[0])
    if new[0].low in texts[1:] and len(new) > 1:
        is_alike = _kind(new[-1]) == _kind(said[-1]) or new[0].low not in PREPOSITIONS or not _kind(said[-1])
        return range(texts.index(new[0].low, 1), len(texts)) if is_alike else range(0)
    if new[-1].low in texts[1:] and len(new) > 1:
        end = texts.index(new[-1].low, 1) + 1
        return range(max(1, end - len(new)), end)
    alike = [at for at, word in enumerate(said) if at and kind and _kind(word) == kind]
    if not alike:
        return range(len(said) - 1, len(said)) if len(said) > 2 and _may_end(new, said) else range(0)
    start = alike[-1]
    while start - 1 in alike:
        start -= 1
    # "3 dogs" stands for "2 cats", and not just for the 2.
    return range(start, alike[-1] + 1 + sum(not _kind(word) for word in new) * (kind == "number"))


def _may_end(new: list[Word], said: list[Word]) -> bool:
    """Whether the correction may stand for a last word of another kind. In chat, names often lack their capital."""
    kind = _kind(new[0])
    if kind == "technology":
        return said[-2].low not in ("in", "at")
    return kind == "name" or (not kind and new[0].low != "the" and (len(new) == 1 or not _kind(said[-1])))


def _kind(word: Word) -> str:
    if kind := kind_of(word.low):
        return "number" if kind == "time" else kind
    if word.label == "technology":
        return word.label
    if word.low in LANGUAGES or alternative(word) == "colour":
        return alternative(word)
    return "name" if word.text[0].isupper() and word.low != "i" else ""
