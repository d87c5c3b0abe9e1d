"""Turns the judge's opinions, and what the rules found, into verdicts."""

import re
from collections.abc import Iterator, Mapping

from scrubjay.candidates import READER_VERSION
from scrubjay.english.signs import (
    denies,
    looks_far_back,
    may_mark_a_change,
    numbers_in,
    sets_now_against_before,
    tells_of_the_past,
)
from scrubjay_store.domain.records import Content, Statement, Verdict, VerdictKind
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.verdicts import verdict
from scrubjay_store.judging.cheap_tests import is_alike, stem_set
from scrubjay_store.judging.judge import JUDGE_VERSION, Opinion, Pair
from scrubjay_store.judging.neighbours import Findings
from scrubjay_store.judging.pairing import text_of
from scrubjay_store.judging.screen.screen import SCREEN_VERSION

Opinions = Mapping[Pair, Opinion]

_KNOWN_APART = {("lives_in", "uses"), ("works_at", "join"), ("lives_in", "partner")}
"""The judge can't tell a product's name from a town's, a club's from an employer's, or a home from who shares it."""


def version_of(reader: int = READER_VERSION) -> int:
    """One number for how a message was understood. It rises with the extractor's, screen's or judge's version."""
    return reader + SCREEN_VERSION + JUDGE_VERSION


def verdicts_of(space: Space, findings: Findings, opinions: Opinions) -> Iterator[Verdict]:
    later = findings.later
    yield from (verdict(space, later, kind, claim) for kind, claim in findings.ruled)
    for earlier, pair in zip(findings.neighbours, findings.pairs, strict=True):
        if kind := _kind(opinions[pair], earlier, later):
            yield verdict(space, later, kind, earlier.claim, "judge", JUDGE_VERSION)


def _kind(opinion: Opinion, earlier: Statement, later: Statement) -> VerdictKind | None:
    if opinion == "repeats" and _are_two_names_of_a_job(earlier, later):
        return "repeats"
    if earlier.slot == later.slot:
        # Within a slot the rule decides, unless it has surely misread an event that was told in chat.
        is_told = not later.origin.verbatim and not later.edited_at and tells_of_the_past(text_of(later))
        return "spares" if opinion == "compatible" and is_told else None
    if opinion == "repeats":
        return "repeats" if _may_merge(earlier, later) else None
    if opinion not in ("ends", "bears_on") or _adds_another(earlier, later) or _is_of_another(earlier, later):
        return None
    return "ends" if opinion == "ends" and _may_overrule(earlier, later) else "bears_on"


def _are_two_names_of_a_job(earlier: Statement, later: Statement) -> bool:
    """ "A vet" and "a veterinarian". With a word in common, one says more: "a nurse" and "a senior nurse"."""
    one, other = earlier.content, later.content
    if one is None or other is None or one.key or other.key or earlier.negated != later.negated:
        return False
    is_job = one.claim.predicate == "works_as" and is_alike(one, other)
    return is_job and stem_set(one.claim.object).isdisjoint(stem_set(other.claim.object))


def _adds_another(earlier: Statement, later: Statement) -> bool:
    """Likings and allergies add up, however alike they are. To end one, another has to name all of it."""
    one, other = earlier.content, later.content
    if one is None or other is None or earlier.negated or later.negated:
        return False
    adds_up = one.claim.predicate == other.claim.predicate and one.claim.predicate in ("likes", "allergic_to")
    return adds_up and not stem_set(one.claim.object) <= stem_set(other.fact)


def _named_subject(statement: Statement) -> frozenset[str]:
    """Empty unless it is about someone or something with a name, other than the speaker."""
    subject = statement.content.claim.subject if statement.content else ""
    return stem_set(subject) if subject[:1].isupper() and subject in text_of(statement) else frozenset()


def _is_of_another(earlier: Statement, later: Statement) -> bool:
    """A fact about one name stands whatever is said of another, unless that takes its place or tells of a change.

    To the judge, which knows few names, two facts of one shape look like one that has changed.
    """
    one, other, text = earlier.content, later.content, text_of(later)
    subject, words = _named_subject(earlier), stem_set(text)
    if one is None or other is None or not subject or subject & words or not _named_subject(later):
        return False
    is_change = denies(text) or sets_now_against_before(text) or tells_of_the_past(text)
    return words.isdisjoint(stem_set(one.fact)) or not (is_change or one.claim.predicate == other.claim.predicate)


def _names(statement: Statement) -> frozenset[str]:
    """Any word may have a capital at the start, so there only a subject counts."""
    capitalised = (word for word in text_of(statement).split()[1:] if word[:1].isupper())
    return _named_subject(statement) | stem_set(" ".join(capitalised))


def _differ_in_the_verb_alone(one: Content, other: Content) -> bool:
    """One can both lend and borrow tools, but the judge takes such verbs for synonyms or for a change."""
    are_plain = all(said.fact == f"I {said.claim.predicate} {said.claim.object}" for said in (one, other))
    return are_plain and one.claim.object == other.claim.object


def _are_two_habits(earlier: Statement, later: Statement) -> bool:
    one, other, text = earlier.content, later.content, text_of(later)
    if one is None or other is None or earlier.negated or may_mark_a_change(text) or sets_now_against_before(text):
        return False
    return _differ_in_the_verb_alone(one, other)


def _is_a_list(statement: Statement) -> bool:
    """A run of items that no rule could cut: "React, plain js, built with webpack"."""
    said = statement.content
    is_unread = said is not None and said.claim.predicate == "states" and "command" not in said.tags
    return is_unread and len(re.findall(r"[,;+] ", text_of(statement))) > 1


def _may_overrule(earlier: Statement, later: Statement) -> bool:
    """A hedge ends nothing, nor a memory of long ago, nor one agent's note another's.

    To end a compound fact for one of its claims would lose the others.
    """
    if earlier.compound or _is_a_list(earlier) or looks_far_back(text_of(later)) or _are_two_habits(earlier, later):
        return False
    if tuple(said.content.claim.predicate for said in (earlier, later) if said.content) in _KNOWN_APART:
        return False
    agents = {earlier.origin.agent_id, later.origin.agent_id} - {None}
    return not later.doubtful and (len(agents) < 2 or not later.origin.verbatim)


def _may_merge(earlier: Statement, later: Statement) -> bool:
    """A merge shows one wording for both, so they must agree in all that the rules can tell."""
    one, other = earlier.content, later.content
    if one is None or other is None or one.key or other.key:
        return False
    objects = [stem_set(content.claim.object) for content in (one, other)]
    are_two_items = is_alike(one, other) and objects[0] - objects[1] and objects[1] - objects[0]
    if are_two_items or _differ_in_the_verb_alone(one, other) or numbers_in(one.fact) != numbers_in(other.fact):
        return False
    if not (_names(earlier) <= stem_set(other.fact) and _names(later) <= stem_set(one.fact)):
        return False
    is_task = ["command" in content.tags for content in (one, other)]
    return earlier.negated == later.negated and one.event_date == other.event_date and is_task[0] == is_task[1]
