"""The trouble that a help desk is told of: "my card was declined"."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import word_set
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.words import Word

_SERVICE_NOUNS = word_set("service_nouns")


def is_errand(meaning: Meaning) -> bool:
    clause = meaning.clause
    if (
        meaning.predicate.rule
        or meaning.day
        or any(word.tag == "CD" or kind_of(word.low) == "time" or word.label for word in clause.rest)
    ):
        return False
    is_trouble = (
        meaning.tense == "past" or meaning.negated or (meaning.subject.kind == "own" and clause.subject[0].low != "our")
    )
    is_named = meaning.predicate.name == "be" and any(word.tag == "NNP" for word in clause.rest)
    return is_trouble and not is_named and names_service([*clause.subject[-1:], *clause.rest[:3], *clause.rest[-4:]])


def names_service(words: list[Word]) -> bool:
    return any(word.lemma in _SERVICE_NOUNS for word in words)
