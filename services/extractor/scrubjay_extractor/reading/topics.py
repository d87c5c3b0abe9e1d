"""Pronouns that point into the question of the turn before."""

from scrubjay.english.numbers import number
from scrubjay_extractor.reading.previous import Previous
from scrubjay_extractor.reading.questions import SWAPS
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.openers import without_opener
from scrubjay_extractor.text.vocabulary import AUXILIARIES, PREPOSITIONS, SUBJECT_PRONOUNS
from scrubjay_extractor.text.words import Word, borrowed, link_to_place, lows, supplied

_OBJECTS = frozenset({"it", "them", "those", "there", "some", "that"})
_AFTER_OBJECT = PREPOSITIONS - {"of", "to"} | word_set("after_pronoun") | {","}
_NOT_IN_TOPIC = SUBJECT_PRONOUNS | AUXILIARIES | PREPOSITIONS | SWAPS.keys() | {"or"}
_LONGEST_TOPIC = 5


def with_topic(previous: Previous, words: list[Word]) -> list[Word]:
    said = without_opener(words)
    if len(said) < 2 or "?" not in previous.text:
        return words
    if said[0].low in ("love", "hate"):
        said = [*supplied("I"), *said]
    if said[0].low == "i":
        return _with_object(previous, said)
    return _with_subject(previous, said) if lows(said[:2]) == ["it", "is"] else words


def _with_subject(previous: Previous, words: list[Word]) -> list[Word]:
    """After "What is your job?", the "it" of "It's hard to explain" is "my job"."""
    question = previous.question
    texts = lows(question)
    is_asked = texts[1:3] == ["is", "your"] and texts[0] != "how"
    return [*supplied("My"), *borrowed(question[3:]), *words[1:]] if is_asked else words


def _with_object(previous: Previous, words: list[Word]) -> list[Word]:
    """After "Have you been to Rome?", the "there" of "I grew up there" is Rome."""
    texts = lows(words)
    at = next((at for at, text in enumerate(texts[:6]) if at > 1 and (text in _OBJECTS or number(text))), 0)
    if not at or not _AFTER_OBJECT.issuperset(texts[at + 1 : at + 2]):
        return words
    question = previous.question
    if len(question) < 4 or question[0].low not in ("do", "have", "did") or question[1].low != "you":
        return words
    topic = borrowed(question[3 + (question[3].low in PREPOSITIONS) :])
    if not 0 < len(topic) < _LONGEST_TOPIC or not _NOT_IN_TOPIC.isdisjoint(lows(topic)):
        return words
    if topic[0].low in ("a", "an") and texts[at] in ("them", "those", "some", "that"):
        return words
    if number(texts[at]):
        return [*words[: at + 1], *topic[-1:], *words[at + 1 :]] if texts[at - 1] in ("have", "got") else words
    link = link_to_place(words[at - 1]) if texts[at] == "there" else []
    return [*words[:at], *link, *topic, *words[at + 1 :]]
