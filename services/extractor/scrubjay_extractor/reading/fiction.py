"""Where the speaker stops speaking as themselves: a game, or a text to work on."""

import re

from scrubjay.candidates import Turn
from scrubjay_extractor.reading.normalise import sentences
from scrubjay_extractor.reading.requests import asks
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.words import Word, lows

_MAY_PLAY = re.compile("pretend|play|character", re.IGNORECASE)


def end_of_speech(words: list[Word]) -> int | None:
    """Where in a sentence it begins. The rest of the message belongs to it."""
    texts = lows(words)
    if (fiction := phrases("fiction").find(texts)) and not phrases("no_fiction").find(texts):
        return fiction.start if "," in texts[: fiction.start] else 0
    return 0 if asks(words) and phrases("points_at_text").find(texts) else None


def is_in_character(turn: Turn) -> bool:
    """The speaker took a part in their last turn, someone has played along, and this turn does not end the game."""
    if not (turn.previous and turn.own_previous and _takes_part(turn.own_previous)):
        return False
    return not any(phrases("leaving_game").find(lows(words)) for words in sentences(turn.text))


def _takes_part(text: str) -> bool:
    # Every turn is asked this, so a plain search spares most of them the tokenising.
    if not _MAY_PLAY.search(text):
        return False
    said = [word.low for words in sentences(text) for word in words]
    return (
        bool(phrases("taking_part").find(said))
        and not phrases("no_fiction").find(said)
        and not phrases("leaving_game").find(said)
    )
