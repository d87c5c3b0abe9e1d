"""How much a clause says."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import Word

VAGUE = (
    word_set("vague")
    | word_set("prepositions")
    | word_set("subject_pronouns")
    | word_set("indefinites")
    | word_set("auxiliaries")
    | word_set("time_nouns")
    | word_set("subordinators")
    | word_set("question_words")
)


def is_specific(meaning: Meaning) -> bool:
    """It holds a name, a number or a date."""
    words = (word for word in meaning.clause.words if word.low not in ("one", "once"))
    return bool(meaning.day) or any(
        word.label or kind_of(word.low) or (word.tag == "NNP" and word.index) for word in words
    )


def count_nouns(words: list[Word]) -> int:
    return sum(word.is_noun and word.lemma not in VAGUE for word in words)
