"""What holds for the moment only."""

from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.guards.substance import count_nouns, is_specific
from scrubjay_extractor.lexicon import phrases, word_set
from scrubjay_extractor.words import lows

_TOOLS = word_set("systems") | {"test", "build", "script", "command", "code", "log"}
_MEALS = frozenset({"breakfast", "lunch", "dinner", "coffee", "tea", "snack", "break"})
_SKILLS = word_set("complete_verbs") | word_set("skills")


def is_passing(meaning: Meaning) -> bool:
    """An offer, a musing or a next step: "I can bring snacks", "maybe I'll go fishing"."""
    clause = meaning.clause
    helpers = lows(clause.middle)
    if meaning.predicate.rule or meaning.day or not meaning.subject.is_speaker:
        return False
    if clause.verb.low == "be" and not helpers:
        return True
    if (
        clause.verb.low == "am"
        and lows(clause.rest[:1]) in (["on"], ["at"], ["in"], ["back"])
        and not is_specific(meaning)
    ):
        return clause.rest[0].low == "back" or bool(phrases("at_present").find(lows(clause.rest)))
    if clause.verb.tag == "VBG" and "am" in helpers and len(meaning.object) == 1:
        noun = meaning.object[0].lemma
        if noun in _MEALS or (noun in _TOOLS and clause.rest[0].low == "the"):
            return True
    if "can" in helpers and not clause.negated:
        return clause.verb.lemma not in _SKILLS or meaning.subject.kind == "group"
    is_detailed = is_specific(meaning) or (count_nouns(clause.rest) > 1 and meaning.subject.kind == "speaker")
    if "will" in helpers:
        return not (clause.negated or is_specific(meaning) or (is_detailed and not clause.hedged))
    is_likely = meaning.predicate.name in ("has", "be") or meaning.tense == "future" or "might" in helpers
    return clause.hedged and not (is_likely or is_detailed)
