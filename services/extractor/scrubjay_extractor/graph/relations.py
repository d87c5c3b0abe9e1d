"""Joins a clause's entities by what it says of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product, takewhile

from scrubjay.candidates import Mention, Relation
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.graph.entities import Entity, entities_of
from scrubjay_extractor.text.vocabulary import BEINGS, PREPOSITIONS
from scrubjay_extractor.text.words import Word, lows, supplied, without_owner


def mentions(entities: Iterable[Entity], subjects: Sequence[Entity] = ()) -> tuple[Mention, ...]:
    found: dict[str, Mention] = {}
    for entity in entities:
        mention = Mention(entity.name, entity.type, "subject" if entity in subjects else "mentioned")
        found.setdefault(entity.name.lower(), mention)
    return tuple(found.values())


def graph_of(meaning: Meaning, speaker: str | None) -> tuple[tuple[Mention, ...], tuple[Relation, ...]]:
    clause, words = meaning.clause, meaning.clause.words
    entities = sorted(entities_of(meaning), key=lambda entity: _place(entity, words))
    named_speaker = [Entity(tuple(supplied(speaker)), "person")] if speaker and speaker.split() else []
    subjects = named_speaker if meaning.subject.kind == "speaker" else _subjects(clause.subject, entities)
    relations = list(_nested(entities, words))
    objects = [entity for entity in entities if entity.words[0] in clause.rest]
    if not meaning.negated and not clause.hedged:
        inner = {relation.target for relation in relations if relation.predicate == "located_in"}
        for subject, target in product(subjects, objects):
            if target.name not in inner:
                relations.append(Relation(subject.name, _predicate(meaning, subject, target), target.name))
        if not subjects and meaning.subject.kind == "group":
            relations += _between_objects(clause.verb, objects, words)
    ties = [tie for person in named_speaker for tie in _kin(person, entities, words)]
    joined = tuple(dict.fromkeys(edge for edge in (*relations, *ties) if edge.source.lower() != edge.target.lower()))
    return mentions([*subjects, *entities, *(named_speaker if ties else ())], subjects), joined


def _subjects(words: list[Word], entities: list[Entity]) -> list[Entity]:
    """Both of "Tom and Ada", but only the Piotr of "Anna's husband Piotr"."""
    head = list(takewhile(lambda word: word.low not in PREPOSITIONS, without_owner(words)))
    inside = [entity for entity in entities if entity.words[0] in head]
    return (inside if "and" in lows(words) else inside[:1]) or [
        entity for entity in entities if entity.words[0] in words
    ][:1]


def _between_objects(verb: Word, objects: list[Entity], words: list[Word]) -> Iterator[Relation]:
    """ "We keep session tokens in Redis" """
    for first, second in pairwise(objects):
        link = words[_place(second, words) - 1].low
        if link in PREPOSITIONS:
            yield Relation(first.name, f"{verb.lemma}_{link}", second.name)


def _place(entity: Entity, words: list[Word]) -> int:
    return words.index(entity.words[0]) if entity.words[0] in words else len(words)


def _nested(entities: list[Entity], words: list[Word]) -> Iterator[Relation]:
    """ "Acme in Kazan", "Kazan, Russia", "Engineering at Acme" """
    for first, second in pairwise(entities):
        gap = words[_place(first, words) + len(first.words) : _place(second, words)]
        between = [text for text in lows(gap) if text != "the"]
        if second.type == "place" and first.type in ("place", "organization", "event") and between in (["in"], [","]):
            yield Relation(first.name, "located_in", second.name)
        elif second.type == "organization" and first.type != "role" and between in (["at"], ["of"], ["from"]):
            if first.type == "person":
                yield Relation(first.name, "works_at", second.name)
            elif between == ["at"] or first.type == "organization":
                yield Relation(first.name, "part_of", second.name)
        elif between[:1] == ["'s"] and len(between) <= 2:
            yield Relation(first.name, "_".join(["has", *between[1:]]), second.name)


def _kin(speaker: Entity, entities: list[Entity], words: list[Word]) -> Iterator[Relation]:
    for entity in entities:
        before = lows(words[: _place(entity, words)])[-2:]
        if len(before) == 2 and before[0] == "my" and before[1] in BEINGS:
            yield Relation(entity.name, f"{before[1]}_of", speaker.name)


def _predicate(meaning: Meaning, subject: Entity, target: Entity) -> str:
    rest, predicate = meaning.clause.rest, meaning.predicate
    before = lows(rest[: rest.index(target.words[0])])
    link = next((text for text in reversed(before) if text in PREPOSITIONS), "")
    is_object = any(word in meaning.thing for word in target.words) or target.words[0] in meaning.object[:1]
    if meaning.tense == "present":
        is_placing = predicate.name == "lives_in" or (
            predicate.name == "be" and link in ("in", "of") and target.type == "place"
        )
        if is_placing and subject.type != "person" and meaning.clause.verb.lemma != "live":
            return "located_in"
        if predicate.is_listed and is_object:
            return predicate.name
        is_employed = link == "at" and (subject.type, target.type) == ("person", "organization")
        if is_employed and predicate.name in ("leads", "works_as", "be"):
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
