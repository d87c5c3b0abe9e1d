"""The setting that a value holds in: "in staging", "at work". Values of two settings do not replace each other."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import NO_SETTINGS
from scrubjay_extractor.text.words import Word, low_at, lows, place_of

_LINKS = frozenset({"in", "at", "on", "for", "during"})


def leading_setting(meaning: Meaning) -> list[Word]:
    """ "For the mobile app, the budget is 40k" """
    lead = essential(meaning.clause.lead)
    return lead if _is_setting(lead) else []


def setting_of(meaning: Meaning, value: list[Word]) -> list[Word]:
    """It may also follow the value, where a name is taken for a part of that: "Luigi's in Soho"."""
    at = place_of(_LINKS, lows(value[1:]), len(value)) + 1
    tail = value[at:]
    return leading_setting(meaning) or (tail if _is_setting(tail) and not any(w.is_name for w in tail) else [])


def holds_in_part(meaning: Meaning) -> bool:
    """A home, a name or a car that is the speaker's in one setting only: "I go by Sam on Discord"."""
    if meaning.changed:
        return False
    if meaning.predicate.name in ("name", "drives"):
        return bool(leading_setting(meaning)) or _is_setting(meaning.object[len(meaning.thing) :])
    return bool(phrases("in_part").find(lows(meaning.clause.words)))


def _is_setting(words: list[Word]) -> bool:
    is_measure = any(kind_of(word.low) and not word.low.endswith("days") for word in words)
    return len(words) > 1 and low_at(words, 0) in _LINKS and not is_measure and words[-1].lemma not in NO_SETTINGS
