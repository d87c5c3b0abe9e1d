"""The speaker's strong feeling about something."""

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.vocabulary import FIRST_PERSON, VERDICTS
from scrubjay_extractor.text.words import Word, lows

_VADER = SentimentIntensityAnalyzer()
_FEELINGS = word_set("feelings")
_PARTICULAR = frozenset({"the", "my", "our", "this", "that", "work", "school", "today", "yesterday", "last"})
_CHARGED = 1.8
"""The valence, out of 4, at which VADER's lexicon marks a word as a feeling."""
_STRONG = 0.5


def is_feeling(meaning: Meaning) -> bool:
    """It says how the speaker feels and little else: "I'm thrilled", "the move left me miserable"."""
    if meaning.predicate.rule or not meaning.object:
        return False
    first, *others = meaning.object
    if not meaning.subject.is_speaker:
        is_moving = phrases("moving").at([meaning.clause.verb.lemma, *lows(meaning.clause.rest)])
        return bool(is_moving) or (
            first.low == "me" and any(word.low in _FEELINGS or _is_charged(word) for word in others[:3])
        )
    verb = meaning.predicate.name
    if verb in ("be", "feel") and phrases("feeling").at(lows(meaning.object)):
        return True
    return (verb in ("be", "feel") and first.low in _FEELINGS) or (verb == "feel" and _is_charged(first))


def matches(meaning: Meaning) -> bool:
    words = meaning.clause.words
    texts = lows(words)
    if is_feeling(meaning) and (len(meaning.object) > 1 or meaning.predicate.name != "be"):
        return True
    is_particular = texts[0] in _PARTICULAR or texts[0].endswith("ing") or "'s" in texts[:3]
    verdicts = VERDICTS.intersection(texts) if is_particular and meaning.predicate.name in ("be", "feel") else set()
    if not verdicts <= _VADER.lexicon.keys():
        return True  # the lexicon lacks some of the strongest words, "nightmare" among them
    is_own = not FIRST_PERSON.isdisjoint(texts)
    is_felt = meaning.predicate.rule == "preference" or any(
        word.low in _FEELINGS or word.low in VERDICTS or _is_charged(word) for word in words
    )
    # Scored by clause: VADER's time grows with the square of its input.
    return (
        bool(verdicts or (is_own and is_felt)) and abs(_VADER.polarity_scores(" ".join(texts))["compound"]) >= _STRONG
    )


def _is_charged(word: Word) -> bool:
    return word.tag.startswith(("JJ", "RB", "VBN")) and abs(_VADER.lexicon.get(word.low, 0)) >= _CHARGED
