"""The named and concrete things in a clause, each with its type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from scrubjay.candidates import EntityType
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.graph.names import BEFORE_PERSON, TYPE_NOUNS, name_spans
from scrubjay_extractor.text.keys import essential
from scrubjay_extractor.text.lexicon import phrases
from scrubjay_extractor.text.values import kind_of
from scrubjay_extractor.text.vocabulary import NO_THINGS, PETS, PREPOSITIONS, SYSTEMS
from scrubjay_extractor.text.words import Word, lows, written

_FIRMS = frozenset({"firm", "company", "employer", "startup", "agency", "supplier", "vendor", "bank", "charity"})
_TYPE_BY_LINK = {"in": "place", "near": "place", "at": "organization"}


@dataclass(frozen=True, slots=True)
class Entity:
    words: tuple[Word, ...]
    type: EntityType

    @property
    def name(self) -> str:
        return written(self.words).strip('"“”')


def entities_in(words: Sequence[Word]) -> list[Entity]:
    return [Entity(tuple(words[span.start : span.stop]), _type_of(words, span)) for span in name_spans(words)]


def entities_of(meaning: Meaning) -> list[Entity]:
    """The predicate knows more than the words do: what someone lives in is a place, capital letter or not."""
    clause, thing, predicate = meaning.clause, meaning.thing, meaning.predicate
    found = entities_in(clause.words)
    inside = [entity for entity in found if entity.words[0] in thing]
    is_introduced = predicate.name == "be" and meaning.subject.kind == "own" and meaning.subject.is_being
    kind = "person" if is_introduced and len(inside) == 1 and len(inside[0].words) == len(thing) else predicate.object
    kind = "concept" if kind == "person" and any(word.lemma in PETS for word in clause.subject) else kind
    if kind == "role" and thing:
        found = [entity for entity in found if entity not in inside] + [Entity(tuple(thing), "role")]
    elif kind and inside and not inside[0].words[0].well_known:
        found[found.index(inside[0])] = replace(inside[0], type=kind)
    elif predicate.name == "uses" and inside and inside[0].type == "person":
        found[found.index(inside[0])] = replace(inside[0], type="concept")
    elif kind and thing and not inside and predicate.needs == "name":
        found.append(Entity(tuple(thing), kind))
    found = [_as_subject(entity, meaning) if entity.words[0] in clause.subject else entity for entity in found]
    if any(entity.type in ("technology", "project") for entity in found) and meaning.subject.kind != "speaker":
        found += _concepts(clause.rest, found)
    return found


def _as_subject(entity: Entity, meaning: Meaning) -> Entity:
    """Only a person lives somewhere, works as something or leads a team, and only a firm has branches."""
    clause, predicate = meaning.clause, meaning.predicate
    if entity.words[0].well_known or (entity.type != "concept" and meaning.subject.kind != "named"):
        return entity
    if phrases("of_firms").at([clause.verb.lemma, *lows(essential(clause.rest))]):
        return replace(entity, type="organization") if entity.type in ("person", "concept") else entity
    is_personal = predicate.rule and predicate.name not in ("lives_in", "comes_from")
    acts = is_personal or predicate.name in ("leads", "reports_to") or clause.verb.lemma in ("live", "work")
    may_be_person = meaning.subject.kind == "named" and len(entity.words) < 4 and entity.words[-1].low not in TYPE_NOUNS
    return replace(entity, type="person") if acts and may_be_person else entity


def _type_of(words: Sequence[Word], span: range) -> EntityType:
    named = words[span.start : span.stop]
    before = [word.lemma for word in words[max(0, span.start - 2) : span.start] if not word.is_mark]
    if len(named) > 1 and (by_noun := TYPE_NOUNS.get(named[-1].low) or TYPE_NOUNS.get(named[0].low)):
        return cast(EntityType, by_noun)
    if len(named) > 1 and named[-1].lemma in SYSTEMS:
        return "technology"
    described = before if before[-1:] in (["call"], ["name"]) else before[-1:]
    if not _FIRMS.isdisjoint(described):
        return "organization"
    if not PETS.isdisjoint(described):
        return "concept"  # there is no type for animals
    if not BEFORE_PERSON.isdisjoint(described):
        return "person"
    label, by_link = named[0].label or named[-1].label, _TYPE_BY_LINK.get("".join(before[-1:]), "")
    # The model's guess at a lone word is wrong too often to stand alone. "concept" yields to any other type.
    is_trusted = (
        named[0].well_known
        or len(named) > 1
        or (label == "person" and (not named[0].common or before[-1:] in ([], ["with"], ["and"], ["meet"])))
        or (label == "place" and bool(before) and before[-1] in PREPOSITIONS)
    )
    return cast(EntityType, (label if is_trusted else "") or by_link or "concept")


def _concepts(words: list[Word], found: list[Entity]) -> Iterator[Entity]:
    """What a system stores, sends or needs: "idempotency tokens"."""
    taken = {word for entity in found for word in entity.words}
    run: list[Word] = []
    for word in [*words, None]:
        if word and word.is_noun and word not in taken and word.lemma not in NO_THINGS and not kind_of(word.low):
            run.append(word)
            continue
        if len(run) > 1 or (run and run[0].dep == "dobj"):
            yield Entity(tuple(run), "concept")
        run = []
