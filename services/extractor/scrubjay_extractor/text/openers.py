"""Drops the fixed phrases that a sentence opens with."""

from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import NO_GIVEN_NAMES
from scrubjay_extractor.text.words import Word, low_at, lows

_MAY_OPEN = phrases("opener").first_words | phrases("changing_topic").first_words


def without_leading(phrase_list: str, words: list[Word]) -> list[Word]:
    leading = phrases(phrase_list)
    return words[leading.at(lows(words)) :] if words and words[0].low in leading.first_words else words


def without_opener(words: list[Word]) -> list[Word]:
    """Drops "Oh, and by the way," and its like."""
    if not words or not (words[0].is_mark or words[0].low in _MAY_OPEN):
        return words
    texts, start = lows(words), 0
    while start < len(words):
        length = words[start].is_mark or phrases("opener").at(texts, start)
        if not length and phrases("changing_topic").at(texts, start) and "," in texts[start:]:
            length = texts.index(",", start) - start
        if not length:
            break
        start += length
    return words[start:]


def without_vocative(words: list[Word]) -> list[Word]:
    """Drops the name in "Thanks, Ana!" and "Hi Ana, …"."""
    at = phrases("greeting").at(lows(words))
    at += at and low_at(words, at) == ","
    is_name = 0 < at < len(words) and words[at].shown.istitle() and words[at].low not in NO_GIVEN_NAMES
    return [*words[:at], *words[at + 1 :]] if is_name and low_at(words, at + 1) in (",", "-", "") else words
