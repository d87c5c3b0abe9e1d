"""The speaker's likes, dislikes and favourites."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import FAVOURITE
from scrubjay_extractor.text.words import lows


def matches(meaning: Meaning) -> bool:
    texts = lows(meaning.clause.words)
    if meaning.subject.is_speaker:
        return meaning.predicate.rule == "preference" or bool(phrases("taste").find(texts))
    is_favourite = meaning.predicate.name == "be" and not FAVOURITE.isdisjoint(texts) and "'s" not in texts
    is_fronted = phrases("tells_taste").find(lows(meaning.clause.subject))  # "One sport I love is darts"
    return ("my" in texts and is_favourite) or bool(is_fronted or phrases("taste_of_mine").find(texts))
