"""Joins a clause's entities by what it says of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product, takewhile
from typing import Literal

from scrubjay.candidates import Mention, Relation
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.graph.entities import Entity, entities_of
from scrubjay_extractor.text.lexicon import groups
from scrubjay_extractor.text.verbs import third_person
from scrubjay_extractor.text.vocabulary import BEINGS, PREPOSITIONS
from scrubjay_extractor.text.words import Word, lows, supplied, without_owner

_SAME_ROLES = groups("spelling", "same_roles")
_NAMING = frozenset({",", "is", "called", "named", "'s", "name"})


def mentions(
    entities: Iterable[Entity], subjects: Sequence[Entity] = (), words: Sequence[Word] = ()
) -> tuple[Mention, ...]:
    found: dict[str, Mention] = {}
    for entity in entities:
        known_as = _known_as(entity, words)
        role: Literal["subject", "mentioned"] = "subject" if entity in subjects else "mentioned"
        mention = Mention(entity.name, entity.type, role, _SAME_ROLES.get(known_as, known_as))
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
            if target.name not in inner and (predicate := _predicate(meaning, subject, target)):
                relations.append(Relation(subject.name, predicate, target.name))
    roles = ((entity, _known_as(entity, words)) for entity in entities if speaker)
    ties = [
        Relation(entity.name, f"{role}_of", named_speaker[0].name) for entity, role in roles if role and named_speaker
    ]
    joined = tuple(dict.fromkeys(edge for edge in (*relations, *ties) if edge.source.lower() != edge.target.lower()))
    return mentions([*subjects, *entities, *(named_speaker if ties else ())], subjects, words), joined


def _subjects(words: list[Word], entities: list[Entity]) -> list[Entity]:
    """Both of "Tom and Ada", but only the Piotr of "Anna's husband Piotr"."""
    head = list(takewhile(lambda word: word.low not in PREPOSITIONS, without_owner(words)))
    inside = [entity for entity in entities if entity.words[0] in head]
    return (inside if "and" in lows(words) else inside[:1]) or [
        entity for entity in entities if entity.words[0] in words
    ][:1]


def _place(entity: Entity, words: Sequence[Word]) -> int:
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


def _known_as(entity: Entity, words: Sequence[Word]) -> str:
    """The "sister" of "my sister Anna", "I have a sister called Anna" and "Anna is my sister"."""
    if entity.type != "person" or entity.words[0] not in words:
        return ""
    at, texts = _place(entity, words), lows(words)
    before, after = [text for text in texts[:at] if text not in _NAMING], texts[at + len(entity.words) :]
    phrase = after[1:4] if after[:2] in (["is", "my"], [",", "my"]) else before[-3:]
    is_own = ("my" in phrase[:-1] or before[:3] == ["i", "have", "a"]) and BEINGS.isdisjoint(phrase[:-1])
    return phrase[-1] if is_own and phrase[-1] in BEINGS else ""


def _predicate(meaning: Meaning, subject: Entity, target: Entity) -> str:
    """A predicate from the table, or the speaker's own verb and its preposition. Empty if those don't join the two."""
    rest, predicate, verb = meaning.clause.rest, meaning.predicate, meaning.clause.verb
    before = [word for word in rest[: rest.index(target.words[0])] if word.tag not in ("DT", "RB")]
    link = before[-1].low if before and before[-1].low in PREPOSITIONS else ""
    is_object = any(word in meaning.thing for word in target.words) or target.words[0] in meaning.object[:1]
    if meaning.tense == "present":
        is_placing = predicate.name == "be" and link in ("in", "of") and target.type == "place"
        if (is_placing or predicate.name == "lives_in") and subject.type != "person" and verb.lemma != "live":
            return "located_in"
        if predicate.is_listed and is_object:
            return predicate.name
    if verb.lemma == "be":
        return f"{before[0].low}_{link}" if link and len(before) == 2 and meaning.tense == "present" else ""
    if len(before) > bool(link) or meaning.tense == "future" or any(word.tag == "MD" for word in meaning.clause.middle):
        return ""
    if "am" in lows(meaning.clause.middle) and verb.tag != "VBG":
        return ""
    action = third_person(verb.lemma) if meaning.tense == "present" and verb.tag in ("VBP", "VB", "VBG") else verb.low
    return f"{action}_{link}" if link else action
