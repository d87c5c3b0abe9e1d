"""Looks through "used to", "going to", "stopped" and "started" to the verb that matters."""

from dataclasses import dataclass, replace

from scrubjay_extractor.grammar.clause import Clause, Tense
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.vocabulary import SCHEDULING
from scrubjay_extractor.text.words import Word, low_at, lows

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
    said = lows(clause.words)
    action = Action(clause.verb, clause.rest, clause.negated, clause.tense, bool(phrases("change").find(said)))
    action = _behind_helper(action)
    return action if phrases("long_ago").find(said) else _behind_start_or_stop(action)


def _behind_helper(action: Action) -> Action:
    verb, rest, is_past = action.verb, action.rest, action.tense == "past"
    if low_at(rest, 0) == "to" and len(rest) > 1:
        inner = replace(action, verb=rest[1], rest=rest[2:])
        if is_past and verb.low in ("used", "use"):
            return inner
        if is_past and verb.lemma in ("start", "begin") and inner.verb.low in ("like", "love", "enjoy"):
            return replace(inner, tense="present", changed=True)
        is_done = is_past and verb.low in ("had", "managed") and not action.negated
        if inner.verb.is_verb and (verb.lemma == "seem" or is_done):
            return inner
        if inner.verb.is_verb and (verb.low == "going" or verb.lemma in ("plan", "intend")):
            return replace(inner, tense="future")
    if verb.lemma == "get" and rest and rest[0].is_verb and rest[0].low in SCHEDULING:
        return replace(action, verb=rest[0], rest=rest[1:])
    if verb.lemma == "become" and is_past and low_at(rest, 0) in ("my", "our"):
        return replace(action, verb=replace(verb, lemma="be"), tense="present", changed=True)
    return action


def _behind_start_or_stop(action: Action) -> Action:
    verb, rest = action.verb.lemma, action.rest
    at = int(verb in ("give", "take"))
    is_shift = (verb in _STOPPING or verb in _STARTING) and (not at or low_at(rest, 0) == "up")
    if not is_shift or not low_at(rest, at).endswith("ing"):
        return action
    return Action(
        rest[at],
        rest[at + 1 :],
        negated=action.negated != (verb in _STOPPING),
        tense="future" if action.tense == "future" else "present",
        changed=action.changed or action.tense == "past",
    )
