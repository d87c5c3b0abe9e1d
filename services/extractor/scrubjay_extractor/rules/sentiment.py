"""The speaker's strong feeling about something."""

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.rules.rule import Rule
from scrubjay_extractor.words import lows

_VADER = SentimentIntensityAnalyzer()
_FEELINGS = word_set("feelings")
_VERDICTS = word_set("verdicts")
_PARTICULAR = frozenset({"the", "my", "our", "this", "that", "work", "school"})
_STRONG = 0.5


def is_feeling(meaning: Meaning) -> bool:
    """It says how the speaker feels and little else: "I'm thrilled", "the move left me miserable"."""
    if meaning.predicate.rule or not meaning.object:
        return False
    texts = lows(meaning.object)
    if meaning.subject.is_speaker:
        return meaning.predicate.name in ("be", "feel") and texts[0] in _FEELINGS
    return "me" in texts[:2] and not _FEELINGS.isdisjoint(texts) and _is_strong(meaning)


def matches(meaning: Meaning) -> bool:
    texts = lows(meaning.clause.words)
    if is_feeling(meaning) and len(meaning.object) > 1:
        return True
    is_felt = not {"i", "me", "we", "my"}.isdisjoint(texts) and not _FEELINGS.isdisjoint(texts)
    is_taste = meaning.subject.is_speaker and meaning.predicate.rule == "preference"
    is_particular = texts[0] in _PARTICULAR or texts[0].endswith("ing")
    is_verdict = meaning.predicate.name == "be" and is_particular and not _VERDICTS.isdisjoint(texts)
    # VADER's lexicon lacks some of the strongest words, "nightmare" among them.
    return (is_verdict and not _VADER.lexicon.keys() >= _VERDICTS & set(texts)) or (
        (is_felt or is_taste or is_verdict) and _is_strong(meaning)
    )


def _is_strong(meaning: Meaning) -> bool:
    # Scored by clause: VADER's time grows with the square of its input.
    return bool(abs(_VADER.polarity_scores(" ".join(lows(meaning.clause.words)))["compound"]) >= _STRONG)


RULE = Rule("sentiment", 0.5, matches)
