"""Clauses that can't be a memory, whatever they say. Whether one is worth keeping is for the store's screen."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import EMPTY_WORDS, FAVOURITE, LISTENER, STAND_INS
from scrubjay_extractor.text.words import has_gap, lows

_UNREAL = frozenset({"would", "could", "should"})
_NO_TOPICS = EMPTY_WORDS | STAND_INS


def is_readable(meaning: Meaning) -> bool:
    """It is whole, real, and clear out of its conversation."""
    return not (has_gap(meaning.clause.words) or _is_unresolved(meaning) or _is_hypothetical(meaning))


def _is_unresolved(meaning: Meaning) -> bool:
    """It addresses the listener, or has a pronoun where its topic belongs."""
    clause, texts = meaning.clause, lows(meaning.clause.words)
    is_taste = phrases("taste_of_mine").at(texts) or phrases("tells_taste").find(lows(clause.subject))
    if (meaning.subject.kind == "unknown" and not is_taste) or not LISTENER.isdisjoint(texts):
        return True
    has_pronoun = any(word.low in STAND_INS and word.dep in ("dobj", "pobj", "advmod") for word in clause.rest[:2])
    topics = [word for word in clause.rest if word.is_name or kind_of(word.low) or word.is_noun]
    return has_pronoun and FAVOURITE.isdisjoint(texts) and all(word.lemma in _NO_TOPICS for word in topics)


def _is_hypothetical(meaning: Meaning) -> bool:
    """It would, could or nearly did happen."""
    clause, helpers = meaning.clause, lows(meaning.clause.middle)
    is_supposed = phrases("supposing").find(lows(clause.lead) + helpers * (clause.tense == "past"))
    is_unreal = not _UNREAL.isdisjoint(helpers)
    has_condition = "if" in lows(clause.rest) and (is_unreal or meaning.tense == "future" or clause.hedged)
    if is_supposed or has_condition or clause.subject[0].low == "if":
        return True
    is_taste = meaning.predicate.name in ("likes", "prefers") and meaning.subject.kind == "speaker"
    is_firm = "rather" in helpers or "never" in helpers or ("could" in helpers and clause.negated)
    return is_unreal and not (is_taste or is_firm)
