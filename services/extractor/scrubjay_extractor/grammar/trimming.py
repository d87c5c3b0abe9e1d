"""Leaves out the words around a clause that are no part of what it states."""

from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import CONDITIONS, HEDGES, LISTENER, PREPOSITIONS, TIME_NOUNS
from scrubjay_extractor.text.words import Word, lows, trimmed

_LOOSE_ENDS = word_set("loose_ends")
_QUALIFYING = PREPOSITIONS | CONDITIONS | TIME_NOUNS | HEDGES | word_set("qualifying")


def without_chatter(lead: list[Word]) -> list[Word]:
    """Before the subject, only an object or what says when, where or how surely is part of the statement."""
    is_object = bool(lead) and lead[-1].tag == "NNS"  # "Dependencies we keep in Poetry"
    lead = trimmed(without_opener(lead))
    texts = lows(lead)
    if not texts or not LISTENER.isdisjoint(texts) or (texts[-1] in _LOOSE_ENDS and texts[-1] != "and"):
        return lead if "if" in texts else []
    if texts[0] == "as" and texts[1] not in ("a", "an", "of"):
        return []
    is_qualifying = texts[0] in _QUALIFYING or texts[-1] in _QUALIFYING or any(map(kind_of, texts))
    return lead if is_qualifying or is_object else []


def without_afterthoughts(words: list[Word]) -> list[Word]:
    """Without a closing "by the way", a comment such as ", which is great", or the "and" before the next clause."""
    if (aside := phrases("aside").find(lows(words))) and (aside.stop == len(words) or words[aside.stop].is_mark):
        words = words[: aside.start] + words[aside.stop :]
    words = words[: phrases("remark").find(lows(words)).start or None]
    while (words := trimmed(words)) and words[-1].low in _LOOSE_ENDS and words[-1].dep not in ("dobj", "pobj"):
        words = words[:-1]
    return words
