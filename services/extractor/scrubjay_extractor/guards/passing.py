"""What holds for the moment only."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.guards.substance import count_nouns, is_specific
from scrubjay_extractor.text.lexicon import phrases, word_set
from scrubjay_extractor.text.vocabulary import COMPLETE_VERBS, SYSTEMS
from scrubjay_extractor.text.words import low_at, lows

_TOOLS = SYSTEMS | {"test", "build", "script", "command", "code", "log", "migration", "laptop", "computer"}
_BREAKS = word_set("breaks")
_SKILLS = COMPLETE_VERBS | word_set("skills")


def is_passing(meaning: Meaning) -> bool:
    """An offer, a musing or a next step: "I can bring snacks", "maybe I'll go fishing"."""
    clause = meaning.clause
    helpers = lows(clause.middle)
    if meaning.predicate.rule or meaning.day or not meaning.subject.is_speaker:
        return False
    if clause.verb.low == "be" and not helpers:
        return True
    if clause.verb.low == "am" and low_at(clause.rest, 0) in ("on", "at", "in", "back") and not is_specific(meaning):
        return clause.rest[0].low == "back" or bool(phrases("at_present").find(lows(clause.rest)))
    if _is_under_way(meaning):
        return True
    if "can" in helpers and not clause.negated:
        return clause.verb.lemma not in _SKILLS or meaning.subject.kind == "group"
    is_detailed = is_specific(meaning) or (count_nouns(clause.rest) > 1 and meaning.subject.kind == "speaker")
    if "will" in helpers:
        return not (clause.negated or is_specific(meaning) or (is_detailed and not clause.hedged))
    is_likely = meaning.predicate.name in ("has", "be") or meaning.tense == "future" or "might" in helpers
    return clause.hedged and not (is_likely or is_detailed)


def _is_under_way(meaning: Meaning) -> bool:
    """ "I'm having lunch", "I'm running the tests", "I'm home" """
    clause, named = meaning.clause, [word.lemma for word in meaning.object if word.low != "to"]
    if len(named) != 1:
        return False
    if clause.verb.low == "am":
        return named[0] in ("home", "online", "offline")
    is_tool = named[0] in _TOOLS and low_at(clause.rest, 0) in ("the", "my")
    return "am" in lows(clause.middle) and (named[0] in _BREAKS or is_tool)
