"""Which names stand for the same thing. In doubt they stay apart, since a wrong merge mixes two people's facts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from scrubjay.candidates import EntityType
from scrubjay_store.index.graph import names
from scrubjay_store.index.graph.names import Spelling
from scrubjay_store.index.graph.postings import CONTACT_ROLES, Use

_SYSTEMS = frozenset({"technology", "product", "project", "organization"})


@dataclass(frozen=True, slots=True)
class Usage:
    """How a name is used, summed over the memories that one viewer sees."""

    spelling: Spelling
    type: EntityType
    personal: bool
    contact: bool


def usage_of(uses: Mapping[Use, int]) -> Usage:
    spellings: dict[Spelling, int] = defaultdict(int)
    types: dict[EntityType, int] = defaultdict(int)
    for use, count in uses.items():
        spellings[use.spelling] += count
        types[use.type] += count
    contact = any(use.role in CONTACT_ROLES for use in uses)
    spelling = min(spellings, key=lambda spelling: _plainness(spelling, spellings[spelling]))
    # The extractor says "concept" when it can't tell.
    type_ = "person" if contact else min(types, key=lambda t: (t == "concept", -types[t], t))
    return Usage(spelling, type_, any(use.personal for use in uses), contact)


def shorter_name(name: Usage, usage: Callable[[str], Usage | None]) -> str | None:
    """The known name of which this one is the plural, or to which it adds a generic noun."""
    if name.type in ("person", "place") or name.spelling.address:
        return None
    for key in names.singulars(name.spelling.words):
        if (one := usage(key)) and one.type == name.type:
            return key
    for key in names.cores(name.spelling.words):
        if (core := usage(key)) and core.type in _SYSTEMS and _is_proper(core):
            return key
    return None


def same_people(namesakes: Iterable[Usage]) -> list[list[str]]:
    """Groups the keys of people who share a given name. The given name alone joins in if it can mean only one."""
    full: dict[tuple[str, ...], list[Usage]] = defaultdict(list)
    bare: list[Usage] = []
    for person in namesakes:
        (full[person.spelling.words] if len(person.spelling.words) > 1 else bare).append(person)
    groups = list(full.values())
    meant = [group for group in groups if any(person.personal for person in group)]
    everyone = [*bare, *(person for group in meant for person in group)]
    bare_addresses = sum(bool(person.spelling.address) for person in bare)
    addresses = sum(bool(person.spelling.address) for person in everyone)
    if len(meant) <= 1 and (not bare_addresses or addresses == 1):
        groups.append(everyone)
    return [[person.spelling.key for person in group] for group in groups if len(group) > 1]


def precedence(name: Usage) -> tuple[bool, int, str]:
    """Sorts first the name that an entity goes by: a person's fullest, a thing's shortest."""
    spelling = name.spelling
    length = len("".join(spelling.words))
    return spelling.text == spelling.address, -length if name.type == "person" else length, spelling.key


def _plainness(spelling: Spelling, count: int) -> tuple[object, ...]:
    text = spelling.text
    return text == spelling.address, text.islower(), -count, len(text), text.isupper(), text, spelling.address or ""


def _is_proper(name: Usage) -> bool:
    """The payments API and the payments team are not both "payments"."""
    return name.type == "technology" or not name.spelling.text.islower()
