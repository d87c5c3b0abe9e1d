"""Sentences that take back or correct what was said: "forget that", "sorry, I meant Tuesday"."""

from collections.abc import Iterator

from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.reading.segments import without_opener
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import Purpose, Sentence, Word, borrowed, lows, span_of, supplied, trimmed

_CLAUSE_WORDS = word_set("auxiliaries") | word_set("subject_pronouns")
_PREPOSITIONS = word_set("prepositions")
_LONGEST_CORRECTION = 4


def taken_back(words: list[Word], own_previous: str) -> tuple[list[Sentence], list[Word]] | None:
    """What the words ask to forget or withdraw, and the words that are left. None if they ask no such thing."""
    words = words[phrases("polite").at(lows(words)) :]
    texts = lows(words)
    purpose: Purpose = "forget" if phrases("forget").at(texts) else "withdraw"
    if not (length := phrases(purpose).at(texts)) or phrases("no_retraction").at(texts):
        return None
    end = next((at for at in range(length, len(texts)) if texts[at] in (",", "-", ":", "?")), len(texts))
    named, span = words[length:end], span_of(words[:end])
    if tail := phrases("forget_tail").find(lows(named)):
        named = named[: tail.start]
    if not named or phrases("last_said").at(lows(named)) == len(named):
        # "Scratch that, I …" replaces the last thing said; so does a bare "forget that".
        return [Sentence(said, purpose, span) for said in _said(own_previous)], words[end:]
    lead = phrases("forget_lead").at(lows(named))
    is_erasure = texts[0] in ("delete", "remove", "erase", "clear", "wipe", "drop", "ignore", "disregard")
    if is_erasure and not tail and not phrases("names_memory").find(texts):
        return None
    return [Sentence(_as_topic(named[lead:]), purpose, span)] * bool(named[lead:]), words[end:]


def corrected(typed: list[Word], own_previous: str) -> list[Sentence]:
    """The last statement withdrawn, and said again with the correction in place."""
    words = without_opener(typed)
    length = phrases("correction").at(lows(words))
    is_apology = phrases("slip").find(lows(typed[: len(typed) - len(words)]))
    if is_apology and (restated := phrases("restating").at(lows(words))):
        length = restated
    # After "sorry" or a star, a lone number, day or name is enough.
    is_slip = is_apology and words and all(map(_kind, words))
    new, old = trimmed(words[length:]), list[str]()
    if "not" in lows(new)[1:]:
        cut = lows(new).index("not", 1)
        new, old = trimmed(new[:cut]), lows(trimmed(new[cut + 1 :]))
    if (
        not (length or old or is_slip)
        or not 0 < len(new) <= _LONGEST_CORRECTION
        or not _CLAUSE_WORDS.isdisjoint(lows(new))
    ):
        return []
    for said in reversed(list(_said(own_previous))):
        if place := _place_of(old, said) if old else _place_for(new, said):
            span = span_of(words)
            anew = [*borrowed(said[: place.start]), *new, *borrowed(said[place.stop :])]
            return [Sentence(said, "withdraw", span), Sentence(anew, "state", span)]
    return []


def reversed_last(words: list[Word], own_previous: str) -> list[Sentence]:
    """A bare "not any more" withdraws the last thing said."""
    if not words or phrases("no_longer_so").at(lows(words)) < len(trimmed(words)):
        return []
    return [Sentence(said, "withdraw", span_of(words)) for said in list(_said(own_previous))[-1:]]


def _as_topic(words: list[Word]) -> list[Word]:
    """ "my address" or "where I live" as a statement about an unknown value, so that its slot can be found."""
    texts = lows(words)
    if texts[:2] == ["where", "i"]:
        return [
            *words[1:],
            *supplied(
                "Something" if texts[-1] in _PREPOSITIONS else "at Something" if texts[-1] != "live" else "in Something"
            ),
        ]
    if texts[:1] == ["my"] and len(texts) <= _LONGEST_CORRECTION:
        return [*words, *supplied("is Something")]
    return words


def _said(text: str) -> Iterator[list[Word]]:
    for line in text.splitlines():
        for words in sentences(line):
            if words[-1].low != "?" and (said := borrowed(without_opener(words))):
                yield said


def _place_of(old: list[str], said: list[Word]) -> range:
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
