"""Finds the named and concrete things among a clause's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from scrubjay.candidates import EntityType
from scrubjay_extractor.claims.meaning import Meaning
from scrubjay_extractor.claims.subject import BEINGS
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
_TYPE_BY_LINK = {"in": "place", "near": "place", "at": "organization"}
_PREPOSITIONS = word_set("prepositions")
_VAGUE = word_set("vague") | word_set("time_nouns")


@dataclass(frozen=True, slots=True)
class Entity:
    words: tuple[Word, ...]
    type: EntityType

    @property
    def name(self) -> str:
        return written(self.words).strip('"“”')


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
    clause, thing, predicate = meaning.clause, meaning.thing, meaning.predicate
    found = entities_in(clause.words)
    inside = [entity for entity in found if entity.words[0] in thing]
    is_introduced = predicate.name == "be" and meaning.subject.kind == "own" and meaning.subject.is_being
    kind = "person" if is_introduced and len(inside) == 1 and len(inside[0].words) == len(thing) else predicate.object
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
    """Only a person lives somewhere, works as something or leads a team, and no person is located."""
    clause, predicate = meaning.clause, meaning.predicate
    if entity.words[0].well_known or (entity.type != "concept" and meaning.subject.kind != "named"):
        return entity
    if clause.verb.low in ("located", "headquartered", "situated") and entity.type in ("person", "concept"):
        return replace(entity, type="organization")
    is_personal = predicate.rule and predicate.name not in ("lives_in", "comes_from")
    acts = is_personal or predicate.name in ("leads", "reports_to") or clause.verb.lemma in ("live", "work")
    return (
        replace(entity, type="person")
        if acts
        and meaning.subject.kind == "named"
        and len(entity.words) < 4
        and entity.words[-1].low not in _TYPE_NOUNS
        else entity
    )


def _is_name(words: Sequence[Word], at: int) -> bool:
    word = words[at]
    follows_kin = at > 1 and words[at - 1].lemma in BEINGS and words[at - 2].low in ("my", "our", "'s")
    if follows_kin and word.low.isalpha() and word.low != "i":
        # "my aunt June lives …", "my friend sam works …"
        is_before_verb = any(other.is_verb for other in words[at + 1 : at + 2]) and word.is_noun
        if word.shown.istitle() or (is_before_verb and word.lemma not in BEINGS and word.tag == "NNP"):
            return True
    if word.low in _NO_NAMES or not word.low[0].isalpha() or kind_of(word.low) or "://" in word.low:
        return False
    if word.low in _LANGUAGES:
        return word.shown.istitle() and any(other.is_name for other in words[at + 1 : at + 2])
    after_person = at > 0 and words[at - 1].low in _PEOPLE and not word.common and not word.is_verb
    return word.is_name or after_person or word.text[1:] != word.text[1:].lower()


def _name_end(words: Sequence[Word], start: int) -> int:
    end = start
    while end < len(words):
        word = words[end]
        is_titled = word.low == "project" and end == start and any(other.is_name for other in words[end + 1 : end + 2])
        is_kin = end == 0 and word.low in BEINGS and not word.label
        if is_titled or (_is_name(words, end) and not is_kin):
            end += 1
        elif end > start and word.low[0].isdigit() and kind_of(word.low) == "number" and _numbers_name(words, end):
            return end + 1
        elif end > start and (link := _link_in_name(words, end)):
            end += link
        else:
            break
    return end


def _numbers_name(words: Sequence[Word], at: int) -> bool:
    """The 41 of "Studio 41", but not the 3 of "Leeds 3 years ago"."""
    following = words[at + 1 : at + 2]
    return not any(word.tag == "NNS" or word.lemma in _VAGUE or word.low in word_set("units") for word in following)


def _link_in_name(words: Sequence[Word], at: int) -> int:
    """The length of the "of the" in "Lord of the Rings", or of the "'s" in "Rosa's Bakery"."""
    length = 2 if lows(words[at : at + 2]) == ["of", "the"] else 1
    if at + length >= len(words) or not _is_name(words, at + length):
        return 0
    link, before = words[at].low, words[at - 1]
    is_title = link == "of" and before.common and before.label != "person" and before.low not in _PEOPLE
    return length * (link == "&" or is_title or (link == "'s" and words[at + 1].low in _TYPE_NOUNS))


def _system_end(words: Sequence[Word], start: int) -> int:
    """ "payments API", "Redis cache", "billing team": a kind of system with the nouns that single it out."""
    end = start
    for at in range(start, min(start + 4, len(words))):
        word = words[at]
        is_modifier = at == start and word.low in word_set("system_modifiers")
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
    if len(named) > 1 and (by_noun := _TYPE_NOUNS.get(named[-1].low) or _TYPE_NOUNS.get(named[0].low)):
        return cast(EntityType, by_noun)
    if len(named) > 1 and named[-1].lemma in _SYSTEMS:
        return "technology"
    if before and (before[-1] in _PEOPLE or (before[-1] in ("name", "call") and before[0] in BEINGS)):
        return "person"
    label, by_link = named[0].label or named[-1].label, _TYPE_BY_LINK.get("".join(before[-1:]), "")
    if (
        label == "person"
        and all(word.common for word in named)
        and before[-1:] not in ([], ["with"], ["and"], ["meet"])
    ):
        label = ""
    # The model's guess at a lone word is wrong too often to stand alone. "concept" yields to any other type.
    is_trusted = (
        named[0].well_known
        or len(named) > 1
        or label == "person"
        or (label == "place" and bool(before) and before[-1] in _PREPOSITIONS)
    )
    return cast(EntityType, (label if is_trusted else "") or by_link or "concept")


def _concepts(words: list[Word], found: list[Entity]) -> Iterator[Entity]:
    """What a system stores, sends or needs: "idempotency tokens"."""
    taken = {word for entity in found for word in entity.words}
    run: list[Word] = []
    for word in [*words, None]:
        if word and word.is_noun and word not in taken and word.lemma not in _VAGUE and not kind_of(word.low):
            run.append(word)
            continue
        if len(run) > 1 or (run and run[0].dep == "dobj"):
            yield Entity(tuple(run), "concept")
        run = []
