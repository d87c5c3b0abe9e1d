"""How much a clause says."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import EMPTY_WORDS
from scrubjay_extractor.text.words import Word, lows

LONGEST_CLAUSE = 45


def is_specific(meaning: Meaning) -> bool:
    """It holds a name, a number or a date."""
    words = (word for word in meaning.clause.words if word.low not in ("one", "once"))
    return bool(meaning.day) or any(
        word.label or kind_of(word.low) or (word.tag == "NNP" and word.index) for word in words
    )


def is_settled(meaning: Meaning) -> bool:
    """A habit of the speaker's, or their taste for something that they name, is never idle talk."""
    clause = meaning.clause
    if meaning.subject.kind != "speaker" or clause.verb.tag not in ("VBP", "VB") or meaning.tense != "present":
        return False
    if clause.hedged or len(clause.words) > LONGEST_CLAUSE or any(word.tag == "MD" for word in clause.middle):
        return False
    if meaning.predicate.rule == "preference" or clause.verb.low == "appreciate":
        return any(word.is_name for word in clause.rest)
    return count_nouns(clause.rest) > 0 and bool(phrases("habit").find(lows(clause.words)))


def count_nouns(words: list[Word]) -> int:
    return sum(word.is_noun and word.lemma not in EMPTY_WORDS for word in words)
