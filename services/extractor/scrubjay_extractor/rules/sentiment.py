"""The speaker's strong feeling about something."""

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.rules.rule import Rule
from scrubjay_extractor.words import lows

_VADER = SentimentIntensityAnalyzer()
_FEELINGS = word_set("feelings")
_VERDICTS = word_set("verdicts")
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
    is_felt = not {"i", "me", "we", "my"}.isdisjoint(texts) and not _FEELINGS.isdisjoint(texts)
    is_verdict = meaning.predicate.name == "be" and texts[0] in ("the", "my", "our") and not _VERDICTS.isdisjoint(texts)
    is_taste = meaning.subject.is_speaker and meaning.predicate.rule == "preference"
    is_named = meaning.subject.is_speaker and is_feeling(meaning) and len(meaning.object) > 1
    return is_named or ((is_felt or is_verdict or is_taste) and _is_strong(meaning))


def _is_strong(meaning: Meaning) -> bool:
    # Scored by clause: VADER's time grows with the square of its input.
    return bool(abs(_VADER.polarity_scores(" ".join(lows(meaning.clause.words)))["compound"]) >= _STRONG)


RULE = Rule("sentiment", 0.5, matches)
