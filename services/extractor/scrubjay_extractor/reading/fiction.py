"""Where the speaker stops speaking as themselves: a game, or a text to work on."""

from scrubjay_extractor.reading.requests import asks
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.words import Word, lows


def end_of_speech(words: list[Word]) -> int | None:
    """Where in a sentence it begins. The rest of the message belongs to it."""
    texts = lows(words)
    if fiction := phrases("fiction").find(texts):
        return fiction.start if "," in texts[: fiction.start] else 0
    return 0 if words and asks(words) and phrases("points_at_text").find(texts) else None
