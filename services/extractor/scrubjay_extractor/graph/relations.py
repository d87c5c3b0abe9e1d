"""Joins a clause's entities by what it says of them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from scrubjay.candidates import Mention, Relation
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.subject import BEINGS
from scrubjay_extractor.graph.entities import Entity, entities_of
from scrubjay_extractor.lexicon import word_set
from scrubjay_extractor.words import Word, lows, supplied

_PREPOSITIONS = word_set("prepositions")


def mentions(entities: Iterable[Entity], subject: Entity | None = None) -> tuple[Mention, ...]:
    found = (Mention(entity.name, entity.type, "subject" if entity is subject else "mentioned") for entity in entities)
    return tuple({mention.name.lower(): mention for mention in reversed(list(found))}.values())[::-1]


def graph_of(meaning: Meaning, speaker: str | None) -> tuple[tuple[Mention, ...], tuple[Relation, ...]]:
    words = meaning.clause.words
    entities = sorted(entities_of(meaning), key=lambda entity: _place(entity, words))
    subject = next((entity for entity in entities if entity.words[0] in meaning.clause.subject), None)
    named_speaker = Entity(tuple(supplied(speaker)), "person") if speaker and speaker.split() else None
    if meaning.subject.kind == "speaker":
        subject = named_speaker
    relations = list(_nested(entities, words, subject))
    if subject and not meaning.negated and not meaning.clause.hedged:
        nested = {relation.target for relation in relations if relation.predicate == "located_in"}
        others = [entity for entity in entities if entity.words[0] in meaning.clause.rest and entity.name not in nested]
        relations += [Relation(subject.name, _predicate(meaning, subject, entity), entity.name) for entity in others]
    if named_speaker and (ties := list(_kin(named_speaker, entities, words))):
        relations += ties
        entities.append(named_speaker)
    joined = tuple(dict.fromkeys(edge for edge in relations if edge.source.lower() != edge.target.lower()))
    return mentions([subject, *entities] if subject else entities, subject), joined


def _place(entity: Entity, words: list[Word]) -> int:
    return words.index(entity.words[0]) if entity.words[0] in words else len(words)


def _nested(entities: list[Entity], words: list[Word], subject: Entity | None) -> Iterator[Relation]:
    """ "Acme in Kazan", "Kazan, Russia", "Engineering at Acme" """
    for first, second in pairwise(entities):
        between = [
            text
            for text in lows(words[_place(first, words) + len(first.words) : _place(second, words)])
            if text != "the"
        ]
        if second.type == "place" and first.type in ("place", "organization", "event") and between in (["in"], [","]):
            yield Relation(first.name, "located_in", second.name)
        elif between in (["at"], ["of"], ["from"]) and first.type != "role" and second.type == "organization":
            yield Relation(first.name, "works_at" if first.type == "person" else "part_of", second.name)
        elif between == ["'s"]:
            yield Relation(first.name, "has", second.name)
        elif between == ["and"] and first is subject:
            yield Relation(first.name, "with", second.name)


def _kin(speaker: Entity, entities: list[Entity], words: list[Word]) -> Iterator[Relation]:
    for entity in entities:
        before = lows(words[: _place(entity, words)])[-2:]
        if len(before) == 2 and before[0] == "my" and before[1] in BEINGS:
            yield Relation(entity.name, f"{before[1]}_of", speaker.name)


def _predicate(meaning: Meaning, subject: Entity, target: Entity) -> str:
    rest, predicate = meaning.clause.rest, meaning.predicate
    before = lows(rest[: rest.index(target.words[0])])
    link = next((text for text in reversed(before) if text in _PREPOSITIONS), "")
    is_object = any(word in meaning.thing for word in target.words) or target.words[0] in meaning.object[:1]
    if meaning.tense == "present":
        is_placing = predicate.name == "lives_in" or (
            predicate.name == "be" and link in ("in", "of") and target.type == "place"
        )
        if is_placing and subject.type != "person":
            return "located_in"
        if predicate.keywords and is_object:
            return predicate.name
        if (
            link == "at"
            and subject.type == "person"
            and target.type == "organization"
            and predicate.name in ("leads", "works_as", "be")
        ):
            return "works_at"
    verb = meaning.clause.verb
    if verb.lemma == "be":
        nouns = [word.lemma for word in rest[: len(before)] if word.is_noun or word.tag in ("JJ", "VBN")]
        return "_".join(filter(None, [nouns[-1] if nouns else "is", link]))
    if meaning.tense == "future":
        action = f"will_{predicate.name}"
    elif verb.low == "used" and before[:1] == ["to"]:
        return f"used_to_{predicate.name}"
    elif meaning.tense == "present" and verb.tag in ("VBP", "VB", "VBG"):
        action = {"have": "has"}.get(verb.lemma, verb.lemma + ("es" if verb.lemma.endswith(("s", "h", "o")) else "s"))
    else:
        action = verb.low
    return f"{action}_{link}" if link and not action.endswith(f"_{link}") else action
