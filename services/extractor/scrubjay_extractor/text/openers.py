"""Drops the fixed phrases that a sentence opens with."""

from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.words import Word, lows


def without_leading(phrase_list: str, words: list[Word]) -> list[Word]:
    return words[phrases(phrase_list).at(lows(words)) :]


def without_opener(words: list[Word]) -> list[Word]:
    """Drops "Oh, and by the way," and its like."""
    texts, start = lows(words), 0
    while start < len(words):
        length = words[start].is_mark or phrases("opener").at(texts, start)
        if not length and phrases("changing_topic").at(texts, start) and "," in texts[start:]:
            length = texts.index(",", start) - start
        if not length:
            break
        start += length
    return words[start:]
