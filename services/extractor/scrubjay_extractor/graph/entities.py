"""Finds the named and concrete things among a clause's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from scrubjay.candidates import EntityType
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.subject import BEINGS, is_named
from scrubjay_extractor.lexicon import groups, word_set
from scrubjay_extractor.values import kind_of
from scrubjay_extractor.words import Word, lows, written

_NO_NAMES = (
    word_set("weekdays")
    | word_set("months")
    | word_set("identities")
    | word_set("no_entities")
    | word_set("determiners")
)
_LANGUAGES = word_set("languages")
_PEOPLE = BEINGS | word_set("occupations") | {"named", "called"}
_SYSTEMS = word_set("systems")
_TYPE_NOUNS = groups("names", "type_nouns")
_VAGUE = word_set("vague") | word_set("time_nouns")


@dataclass(frozen=True, slots=True)
class Entity:
    words: tuple[Word, ...]
    type: EntityType

    @property
    def name(self) -> str:
        return written(self.words)


def entities_in(words: Sequence[Word]) -> list[Entity]:
    found, at = [], 0
    while at < len(words):
        end = max(_name_end(words, at), _system_end(words, at))
        if end > at:
            found.append(Entity(tuple(words[at:end]), _type_of(words, at, end)))
        at = max(end, at + 1)
    return found


def entities_of(meaning: Meaning) -> list[Entity]:
    """The predicate knows more than the words do: what someone lives in is a place, capital letter or not."""
    found = entities_in(meaning.clause.words)
    thing, predicate = meaning.thing, meaning.predicate
    if thing and predicate.object:
        inside = [entity for entity in found if entity.words[0] in thing]
        if predicate.object == "role":
            found = [entity for entity in found if entity not in inside] + [Entity(tuple(thing), "role")]
        elif inside and (predicate.object != "organization" or inside[0].words[0].label != "place"):
            found[found.index(inside[0])] = replace(inside[0], type=predicate.object)
        elif not inside and predicate.needs == "name":
            found.append(Entity(tuple(thing), predicate.object))
    found = [_as_person(entity, meaning) for entity in found]
    if not meaning.subject.is_speaker and any(
        entity.type != "person" and entity.words[0] in meaning.clause.subject for entity in found
    ):
        found += _concepts(meaning.clause.rest, found)
    return found


def _as_person(entity: Entity, meaning: Meaning) -> Entity:
    """Only a person lives somewhere, works as something or leads a team."""
    acts = (
        meaning.predicate.rule
        and meaning.predicate.name not in ("lives_in", "comes_from")
        or meaning.predicate.name in ("leads", "reports_to")
        or meaning.clause.verb.lemma == "live"
    )
    is_subject = meaning.subject.kind == "named" and entity.words[0] in meaning.clause.subject
    return replace(entity, type="person") if acts and is_subject else entity


def _is_name(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    if (
        word.low in _NO_NAMES
        and not word.label
        or not word.low[0].isalpha()
        or kind_of(word.low)
        or "/" in word.low[5:8]
    ):
        return False
    if word.low in _LANGUAGES:
        return (
            at + 1 < len(words)
            and words[at + 1].text[0].isupper()
            and words[at + 1].low != "i"
            and word.shown[0].isupper()
        )
    after_person = at > 0 and words[at - 1].low in _PEOPLE and not word.common and not word.is_verb
    has_inner_capital = word.text[1:] != word.text[1:].lower()
    return is_named(word) or after_person or has_inner_capital


def _name_end(words: Sequence[Word], start: int) -> int:
    end = start
    while end < len(words):
        word = words[end]
        if _is_name(words, end) and not (end == start == 0 and word.low in BEINGS and not word.label):
            end += 1
        elif end > start and word.low[0].isdigit() and kind_of(word.low) == "number" and _numbers_name(words, end):
            return end + 1
        elif (
            start < end < len(words) - 1
            and word.low in ("of", "&", "'s")
            and _is_name(words, end + 1)
            and _joins(words, end)
        ):
            end += 1
        else:
            break
    return end


def _numbers_name(words: Sequence[Word], at: int) -> bool:
    """The 41 of "Studio 41", but not the 3 of "Leeds 3 years ago"."""
    following = words[at + 1 : at + 2]
    return not any(word.tag == "NNS" or word.lemma in _VAGUE or word.low in word_set("units") for word in following)


def _joins(words: Sequence[Word], at: int) -> bool:
    return (
        words[at].low == "&"
        or words[at - 1].low in _TYPE_NOUNS
        or (words[at].low == "'s" and words[at + 1].low in _TYPE_NOUNS)
    )


def _system_end(words: Sequence[Word], start: int) -> int:
    """ "payments API", "Redis cache", "billing team": a kind of system with the nouns that single it out."""
    end = start
    for at in range(start, min(start + 4, len(words))):
        word = words[at]
        is_modifier = word.tag in ("VBG", "JJ") and at == start and word.low in word_set("system_modifiers")
        if (
            not (
                word.is_noun
                or word.label
                or is_modifier
                or (at > start and word.lemma in _SYSTEMS and not word.is_verb)
            )
            or word.lemma in BEINGS
            or kind_of(word.low)
            or word.lemma in word_set("time_nouns")
        ):
            break
        if at > start and word.lemma in _SYSTEMS:
            end = at + 1
    return end


def _type_of(words: Sequence[Word], start: int, end: int) -> EntityType:
    named = words[start:end]
    before = [word.lemma for word in words[max(0, start - 2) : start] if not word.is_mark]
    label = next((word.label for word in named if word.label), "")
    by_noun = _TYPE_NOUNS.get(named[-1].low) or _TYPE_NOUNS.get(named[0].low) if len(named) > 1 else ""
    if named[-1].lemma in _SYSTEMS and len(named) > 1 and not by_noun:
        by_noun = "technology" if label == "technology" else "project"
    if (
        before[-1:]
        and before[-1] in BEINGS | word_set("occupations")
        or (before[-1:] in (["name"], ["call"]) and before[0] in BEINGS)
    ):
        by_noun = by_noun or "person"
    return cast(EntityType, by_noun or label or _type_by_context(lows(words[:start])))


def _type_by_context(before: list[str]) -> str:
    return {"in": "place", "near": "place", "at": "organization", "with": "person"}.get("".join(before[-1:]), "concept")


def _concepts(words: list[Word], found: list[Entity]) -> Iterator[Entity]:
    """What a system stores, sends or needs: "idempotency tokens"."""
    taken = {word for entity in found for word in entity.words}
    run: list[Word] = []
    for word in [*words, None]:
        if word and word.is_noun and word not in taken and word.lemma not in _VAGUE:
            run.append(word)
            continue
        if len(run) > 1 or (run and run[0].dep == "dobj"):
            yield Entity(tuple(run), "concept")
        run = []
