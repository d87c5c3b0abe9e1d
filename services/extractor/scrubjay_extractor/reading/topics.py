"""Pronouns that point into the question of the turn before."""

from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.reading.questions import SWAPS, last_question
from scrubjay_extractor.reading.segments import without_opener
from scrubjay_extractor.values import number
from scrubjay_extractor.words import Word, borrowed, lows, supplied

_AUXILIARIES = word_set("auxiliaries")
_PREPOSITIONS = word_set("prepositions")
_OBJECTS = frozenset({"it", "them", "those", "there", "some", "that"})
_AFTER_OBJECT = _PREPOSITIONS - {"of", "to"} | word_set("after_pronoun") | {","}
_NOT_IN_TOPIC = word_set("subject_pronouns") | _AUXILIARIES | _PREPOSITIONS | SWAPS.keys() | {"or"}
_LONGEST_TOPIC = 5


def with_topic(previous: str, words: list[Word]) -> list[Word]:
    said = without_opener(words)
    if len(said) < 2 or "?" not in previous:
        return words
    if said[0].low in ("love", "hate"):
        said = [*supplied("I"), *said]
    if said[0].low == "i":
        return _with_object(previous, said)
    return _with_subject(previous, said) if lows(said[:2]) == ["it", "is"] else words


def _with_subject(previous: str, words: list[Word]) -> list[Word]:
    """After "What is your job?", the "it" of "It's hard to explain" is "my job"."""
    question = last_question(previous)
    texts = lows(question)
    is_asked = texts[1:3] == ["is", "your"] and texts[0] != "how"
    return [*supplied("My"), *borrowed(question[3:]), *words[1:]] if is_asked else words


def _with_object(previous: str, words: list[Word]) -> list[Word]:
    """After "Have you been to Rome?", the "there" of "I grew up there" is Rome."""
    texts = lows(words)
    at = next((at for at, text in enumerate(texts[:6]) if at > 1 and (text in _OBJECTS or number(text))), 0)
    if not at or not _AFTER_OBJECT.issuperset(texts[at + 1 : at + 2]):
        return words
    question = last_question(previous)
    if len(question) < 4 or question[0].low not in ("do", "have", "did") or question[1].low != "you":
        return words
    topic = borrowed(question[3 + (question[3].low in _PREPOSITIONS) :])
    if not 0 < len(topic) < _LONGEST_TOPIC or not _NOT_IN_TOPIC.isdisjoint(lows(topic)):
        return words
    if topic[0].low in ("a", "an") and texts[at] in ("them", "those", "some", "that"):
        return words
    if number(texts[at]):
        return [*words[: at + 1], *topic[-1:], *words[at + 1 :]] if texts[at - 1] in ("have", "got") else words
    link = "" if texts[at] != "there" else "to" if texts[at - 1] in ("been", "went", "go", "moved") else "in"
    return [*words[:at], *supplied(link), *topic, *words[at + 1 :]]
