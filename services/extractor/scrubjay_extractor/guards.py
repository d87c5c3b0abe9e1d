"""Clauses that never become memories, whatever rule they match."""

from collections.abc import Callable, Iterable

from scrubjay.candidates import ERASED, REDACTED
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.words import Word, lows

_WITHHELD = frozenset({REDACTED, ERASED, "\ufffc"})
_VAGUE = (
    word_set("vague")
    | word_set("prepositions")
    | word_set("subject_pronouns")
    | word_set("indefinites")
    | word_set("auxiliaries")
    | word_set("time_nouns")
    | word_set("subordinators")
    | word_set("question_words")
)
_CONVERSING = word_set("conversing_verbs")
_COMPLETE = word_set("complete_verbs")
_SERVICE_VERBS = word_set("service_verbs")
_SERVICE_NOUNS = word_set("service_nouns")
_UNREAL = frozenset({"would", "could", "should"})
_LONGEST = 45


def has_gap(words: Iterable[Word]) -> bool:
    """Part of it was a secret, was erased, or is someone else's words."""
    return any(word.low in _WITHHELD for word in words)


def is_unresolved(meaning: Meaning) -> bool:
    """It leans on words that it does not contain, or addresses the listener."""
    texts = lows(meaning.clause.words)
    if meaning.subject.kind == "unknown" or len(texts) > _LONGEST or "you" in texts or "your" in texts:
        return True
    first = meaning.object[0].low if meaning.object else ""
    return first in ("it", "them", "him", "he", "she", "they") and not any(
        word.is_noun and word.lemma not in _VAGUE for word in meaning.object
    )


def is_hypothetical(meaning: Meaning) -> bool:
    clause = meaning.clause
    helpers = lows(clause.middle)
    if phrases("supposing").find(lows(clause.lead)) or lows(clause.subject)[0] == "if":
        return True
    if "if" in lows(clause.rest) and (meaning.tense == "future" or not _UNREAL.isdisjoint(helpers)):
        return True
    is_taste = meaning.predicate.rule == "preference" and (
        "not" in helpers or "never" in helpers or clause.verb.lemma in ("prefer", "love") or "rather" in helpers
    )
    return (
        not _UNREAL.isdisjoint(helpers)
        and not is_taste
        and "rather" not in helpers
        and not ("could" in helpers and clause.negated)
    )


def is_small_talk(meaning: Meaning) -> bool:
    clause, predicate = meaning.clause, meaning.predicate
    if predicate.keywords and meaning.negated and not meaning.object and predicate.name not in ("likes", "has", "uses"):
        return False
    if meaning.subject.is_speaker and not predicate.rule:
        said = [clause.verb.lemma, *lows(clause.rest)]
        if (
            clause.verb.lemma in _CONVERSING
            or phrases("conversing").at([said[0], *lows(meaning.object)])
            or phrases("conversing").at(said)
        ):
            return True
    if clause.verb.lemma in _COMPLETE or (
        not meaning.object and meaning.changed and clause.rest and clause.rest[-1].is_verb
    ):
        return False
    if (
        not meaning.subject.is_speaker
        and meaning.object
        and any(word.lemma not in _VAGUE for word in meaning.subject.words[1:])
    ):
        return all(word.low in _VAGUE for word in meaning.object) and not meaning.day
    return all(word.lemma in _VAGUE or word.low in _VAGUE for word in meaning.object)


def is_request(meaning: Meaning) -> bool:
    """ "I need to know my balance" asks for something; "I want to learn Welsh" tells something."""
    clause = meaning.clause
    texts = lows(clause.words)
    if phrases("just_once").find(texts):
        return True
    if meaning.predicate.rule == "profile":
        return False
    wish = phrases("wanting").at([clause.verb.lemma, *lows(clause.rest)])
    if wish and meaning.subject.is_speaker:
        wanted = clause.rest[wish - 1 :]
        if lows(wanted[:1]) != ["to"]:
            is_standard = clause.negated or any(word.low in ("always", "only") for word in clause.middle)
            return not is_standard or not _SERVICE_NOUNS.isdisjoint(word.lemma for word in wanted)
        if any(word.low in _SERVICE_VERBS for word in wanted[1:2]):
            return True
    is_errand = (
        bool(wish)
        or meaning.tense == "past"
        or meaning.predicate.name == "be"
        and not meaning.subject.is_speaker
        and not any(word.tag in ("CD", "NNP") for word in meaning.object)
    )
    return is_errand and any(word.lemma in _SERVICE_NOUNS for word in clause.words) and len(texts) < 14


_GUARDS: tuple[Callable[[Meaning], bool], ...] = (is_unresolved, is_hypothetical, is_small_talk, is_request)


def is_barred(meaning: Meaning) -> bool:
    return has_gap(meaning.clause.words) or any(guard(meaning) for guard in _GUARDS)
