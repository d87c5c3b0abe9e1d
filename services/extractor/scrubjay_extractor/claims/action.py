"""Looks through "used to", "going to", "stopped" and "started" to the verb that matters."""

from dataclasses import dataclass, replace

from scrubjay_extractor.grammar.clause import Clause, Tense
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import SCHEDULING
from scrubjay_extractor.text.words import Word, lows

_STOPPING = frozenset({"stop", "quit", "cease", "give"})
_STARTING = frozenset({"start", "begin", "take", "keep", "continue"})


@dataclass(frozen=True, slots=True)
class Action:
    verb: Word
    rest: list[Word]
    negated: bool
    tense: Tense
    changed: bool


def action_of(clause: Clause) -> Action:
    verb, rest, texts = clause.verb, clause.rest, lows(clause.rest)
    said = lows(clause.words)
    action = Action(verb, rest, clause.negated, clause.tense, bool(phrases("change").find(said)))
    if texts[:1] == ["to"] and len(rest) > 1:
        if verb.low in ("used", "use") and action.tense == "past":
            return replace(action, verb=rest[1], rest=rest[2:])
        if rest[1].is_verb and verb.lemma == "seem":
            return replace(action, verb=rest[1], rest=rest[2:])
        if verb.lemma in ("start", "begin") and action.tense == "past" and rest[1].low in ("like", "love", "enjoy"):
            return replace(action, verb=rest[1], rest=rest[2:], tense="present", changed=True)
        if rest[1].is_verb and (verb.low == "going" or verb.lemma in ("plan", "intend")):
            return replace(action, verb=rest[1], rest=rest[2:], tense="future")
    if verb.lemma == "get" and rest and rest[0].is_verb and rest[0].low in SCHEDULING:
        return replace(action, verb=rest[0], rest=rest[1:])
    at = int(verb.lemma in ("give", "take"))
    is_shift = verb.lemma in _STOPPING | _STARTING and (not at or texts[:1] == ["up"])
    if not is_shift or len(rest) <= at or not texts[at].endswith("ing") or phrases("long_ago").find(said):
        return action
    return Action(
        rest[at],
        rest[at + 1 :],
        negated=action.negated != (verb.lemma in _STOPPING),
        tense="future" if action.tense == "future" else "present",
        changed=action.changed or action.tense == "past",
    )
