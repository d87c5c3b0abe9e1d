"""The question that the turn before ended with."""

from scrubjay_extractor.reading.requests import asks
from scrubjay_extractor.text.lexicon import Phrases, data, phrases, word_set
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.vocabulary import AUXILIARIES, QUESTION_WORDS
from scrubjay_extractor.text.words import Word, borrowed, lows, place_of, supplied, trimmed

SWAPS = {"you": "I", "your": "my", "yours": "mine", "yourself": "myself"}
_TEMPLATES = [(Phrases(entry["asks"]), entry["says"]) for entry in data("questions")["question"]]
_OPENS_QUESTION = AUXILIARIES | QUESTION_WORDS
_PADDING = word_set("question_padding")
_AFTER_SUBJECT = frozenset({"called", "named", "live", "work", "do", "like"})


def last_question(latest_first: list[list[Word]]) -> list[Word]:
    """Empty unless it asks about the speaker. An offer of help does not."""
    for words in latest_first[:2]:
        for start in (0, *(at + 1 for at, word in enumerate(words) if word.low in (",", "-", ":"))):
            question = _in_full(without_opener(words[start:]))
            texts = lows(question)
            is_asked = bool(question) and (asks(question) or (texts[-2:] == ["your", "name"] and "," not in texts))
            if is_asked and (texts[0] in _OPENS_QUESTION or template_for(question)):
                is_personal = not SWAPS.keys().isdisjoint(texts) and not phrases("offer").find(texts)
                end = place_of({","}, texts, len(texts))
                asked = [word for word in trimmed(question[:end]) if word.low not in _PADDING]
                return asked if is_personal or template_for(asked) else []
    return []


def template_for(question: list[Word]) -> str:
    texts = lows(question)
    return next((says for asked, says in _TEMPLATES if asked.find([*texts, "."])), "")


def declared(question: list[Word], negated: bool = False) -> list[Word]:
    """ "do you live" becomes "I live", and "is your dog" "my dog is"."""
    auxiliary, *rest = (supplied(SWAPS[word.low])[0] if word.low in SWAPS else word for word in borrowed(question))
    if not rest or rest[0].low not in ("i", "my"):
        return []
    rest[1:] = [supplied("me")[0] if word.low == "i" else word for word in rest[1:]]
    verb = auxiliary.low
    if rest[0].low == "i":
        verb, cut = {"are": "am", "were": "was", "do": "do" * negated}.get(verb, verb), 1
    else:
        cut = place_of(_AFTER_SUBJECT, lows(rest), len(rest))
    return [*rest[:cut], *supplied(verb + " not" * negated), *rest[cut:]]


def _in_full(question: list[Word]) -> list[Word]:
    """ "Any pets?" and "You like jazz?" leave out their first words."""
    texts = lows(question)
    if texts[-1:] != ["?"] and not phrases("polite_question").at(texts):
        return question
    if polite := phrases("polite_question").at(texts):
        question, texts = question[polite:], texts[polite:]
    if texts[:1] == ["your"] and place_of({",", "?"}, texts, len(texts)) <= 3:
        return [*supplied("what is"), *question]
    if texts[:1] in (["any"], ["got"]):
        return [*supplied("do you have"), *question[texts[0] == "got" :]]
    return [*supplied("do"), *question] if phrases("bare_question").at(texts) else question
