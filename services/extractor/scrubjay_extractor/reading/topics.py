"""Pronouns that point into the question of the turn before."""

from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.reading.questions import SWAPS, last_question, last_sentences
from scrubjay_extractor.reading.segments import without_opener
from scrubjay_extractor.values import number
from scrubjay_extractor.words import Word, borrowed, lows, supplied

_AUXILIARIES = word_set("auxiliaries")
_PREPOSITIONS = word_set("prepositions")
_FAVOURITE = word_set("favourite")
_BEINGS = word_set("women") | word_set("men") | word_set("people") | word_set("pets") | {"children"}
_SUBJECTS = frozenset({"he", "she", "they", "his", "her", "their", "it", "mine"})
_OBJECTS = frozenset({"it", "them", "those", "there", "some", "that"})
_AFTER_OBJECT = _PREPOSITIONS - {"of", "to"} | word_set("after_pronoun") | {","}
_NOT_IN_TOPIC = word_set("subject_pronouns") | _AUXILIARIES | _PREPOSITIONS | SWAPS.keys() | {"or"}
_LONGEST_TOPIC = 5


def with_topic(previous: str, words: list[Word]) -> list[Word]:
    said = without_opener(words)
    if len(said) < 2 or ("?" not in previous and said[0].low != "mine"):
        return words
    if said[0].low in ("love", "hate"):
        said = [*supplied("I"), *said]
    if said[0].low == "i":
        return _with_object(previous, said)
    if said[0].low in _SUBJECTS and (topic := _subject_asked_about(previous, said)):
        owner = supplied("'s") if said[0].low in ("his", "her", "their") else []
        return [*supplied("My"), *borrowed(topic), *owner, *said[1:]]
    return words


def with_antecedent(words: list[Word], passed_over: list[Word]) -> list[Word]:
    """In "What can I get my dad? He loves fishing", "he" is named in a sentence that is never parsed."""
    if not words or words[0].low not in ("he", "she", "his", "her"):
        return words
    texts = lows(passed_over)
    named = [at for at, text in enumerate(texts) if text in _BEINGS and "my" in texts[max(0, at - 2) : at]]
    if len(named) != 1:
        return words
    start = named[0] - (texts[named[0] - 1] != "my")
    owner = supplied("'s") if words[0].low in ("his", "her") else []
    return [*supplied("My"), *borrowed(passed_over[start : named[0] + 1]), *owner, *words[1:]]


def _subject_asked_about(previous: str, words: list[Word]) -> list[Word]:
    """After "How old is your son?", the "he" of "He's five" is "my son"."""
    pronoun = words[0].low
    if pronoun == "mine" and (favourite := _favourite_named(previous)):
        return favourite
    question = last_question(previous)
    texts = lows(question)
    if "your" not in texts:
        return []
    start = texts.index("your") + 1
    if pronoun in ("mine", "it"):
        return question[start:] if texts[0] != "how" and texts[1:3] == ["is", "your"] and words[1].low == "is" else []
    ends = (at + 1 for at in range(start, min(start + 3, len(texts))) if texts[at].removesuffix("s") in _BEINGS)
    return question[start : next(ends, start)]


def _favourite_named(previous: str) -> list[Word]:
    """The "favourite film" of "My favourite film is Alien. And yours?" """
    for words in last_sentences(previous):
        texts = [*lows(words), "?"]
        if start := next((at for at, text in enumerate(texts) if text in _FAVOURITE), 0):
            end = next(at for at in range(start, len(texts)) if texts[at] in _AUXILIARIES | {"?", ",", "to"})
            return words[start:end] if end - start <= _LONGEST_TOPIC else []
    return []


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
