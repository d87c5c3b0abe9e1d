"""Every name and relation in a user's active memories, whoever may see them. A `View` decides what they add up to."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, TypeVar

import msgspec

from scrubjay.candidates import EntityType, Mention
from scrubjay_store.domain.records import Audience, Content, ManualEdge, Memory
from scrubjay_store.index.graph import names
from scrubjay_store.index.graph.names import Spelling
from scrubjay_store.index.packing import Packed, Part, dump_all, from_json, restore_all

CONTACT_ROLES = frozenset({"sender", "recipient", "participant"})
_TASTE = re.compile(r"\b(?:read|watch|listen|lik|lov|hat|ador|admir)(?:e|s|es|ed|ing)?\b|\b(?:fan|favou?rite|by)\b")


class Limits(NamedTuple):
    """For whom, until when and in which project something exists."""

    audience: Audience
    expires_at: datetime | None = None
    project: str | None = None


def limits_of(audience: Audience, expires_at: datetime | None = None, project: str | None = None) -> Limits | None:
    """`None` is the common case, and the quickest to check: for everyone and for good."""
    is_unlimited = audience.scope == "user" and expires_at is None and project is None
    return None if is_unlimited else Limits(audience, expires_at, project)


class Use(NamedTuple):
    """One way in which memories use a name."""

    spelling: Spelling
    type: EntityType
    role: str
    personal: bool
    """False for a person who is named only as a taste, such as a singer or a character."""
    limits: Limits | None


class Arc(NamedTuple):
    """A relation between two names, stated by a memory or added by hand."""

    source: str
    predicate: str
    target: str
    limits: Limits | None
    evidence: str
    """The key of a memory. Empty for a relation that was added by hand without one."""
    manual_edge: str = ""


@dataclass(slots=True)
class GraphEntry:
    memory: Memory
    limits: Limits | None
    uses: tuple[Use, ...]
    arcs: tuple[Arc, ...]
    shared: tuple[str, ...] = ()


@dataclass(slots=True)
class Name:
    uses: dict[Use, int] = field(default_factory=dict)
    entries: dict[str, Limits | None] = field(default_factory=dict)
    """By the key of each memory that uses it."""


def _encode_name(name: Name) -> bytes:
    return msgspec.json.encode((list(name.uses.items()), name.entries))


def _decode_name(data: bytes) -> Name:
    uses, entries = from_json(tuple[list[tuple[Use, int]], dict[str, Limits | None]])(data)
    return Name(dict(uses), entries)


def entry_of(memory: Memory, read: Callable[[str], Spelling] = names.read, shared: Sequence[str] = ()) -> GraphEntry:
    """`shared` has the keys of names that several people bear. Such a name is told apart: "Anna (sister)"."""
    content, origin = memory.content, memory.origin
    limits = limits_of(origin.audience, content.expires_at, origin.project)
    apart = {m.name: f"{m.name} ({m.known_as})" for m in content.mentions if m.known_as and read(m.name).key in shared}

    def spelled(name: str) -> Spelling:
        return read(apart.get(name, name))

    arcs = [
        Arc(spelled(r.source).key, r.predicate, spelled(r.target).key, limits, memory.key) for r in content.relations
    ]
    uses = [Use(spelled(m.name), m.type, m.role, _is_personal(m, content), limits) for m in content.mentions]
    parties = {"sender": [origin.speaker or ""], "recipient": origin.recipients, "participant": origin.participants}
    for role, people in parties.items():
        uses += [Use(read(name), "person", role, True, limits) for name in map(str.strip, people) if name]
    return GraphEntry(memory, limits, tuple(uses), tuple(arcs), tuple(shared))


def _roles_in(memory: Memory) -> Iterator[tuple[str, str, str]]:
    """Each person's name as a key, the same among those who see and say the memory, and what the person is."""
    origin = memory.origin
    for mention in memory.content.mentions:
        if mention.known_as:
            key = names.read(mention.name).key
            # Audiences and projects are counted apart, so that a name reveals nothing that its viewer may not see.
            yield (
                key,
                msgspec.json.encode((key, origin.audience, origin.project, origin.speaker)).decode(),
                mention.known_as,
            )


def _is_personal(mention: Mention, content: Content) -> bool:
    if mention.role == "subject" or mention.type != "person":
        return True
    return "preference" not in content.tags and not _TASTE.search(content.fact)


def arc_of(edge: ManualEdge) -> Arc:
    return Arc(edge.source, edge.type, edge.target, limits_of(edge.audience), edge.evidence or "", edge.key)


Item = TypeVar("Item")


class Groups(Packed[dict[Item, int]]):
    """Counted sets by key. An empty one is removed."""

    def __init__(self, item: type[Item]) -> None:
        pairs = from_json(list[tuple[item, int]])  # type: ignore[valid-type]
        super().__init__(lambda data: dict(pairs(data)), lambda group: msgspec.json.encode(list(group.items())))

    def count(self, key: str, item: Item, change: int) -> None:
        group = self.setdefault(key, {})
        group[item] = total = group.get(item, 0) + change
        if not total:
            del group[item]
            if not group:
                del self[key]


class Postings:
    def __init__(self, memories: Mapping[str, Memory]) -> None:
        """A restored entry is worked out from its memory in `memories`, when it is first read."""

        def decode(data: bytes) -> GraphEntry:
            key, *shared = data.decode().split()
            return entry_of(memories[key], shared=shared)

        self.entries = Packed[GraphEntry](decode, lambda entry: " ".join((entry.memory.key, *entry.shared)).encode())
        self.names = Packed(_decode_name, _encode_name)
        self.arcs = Groups(Arc)
        """By the key of either end."""
        self.merges = Groups(ManualEdge)
        self.links = Groups(ManualEdge)
        self.possible_aliases = Groups(str)
        """Pairs of keys of which one may be an alias of the other, both ways round."""
        self.namesakes = Groups(str)
        """The keys of people and addresses, by given name."""
        self.roles = Groups(str)
        self.bearers = Groups(str)
        """These two are by name: what its bearers are to the speaker, and the keys of the memories that say so."""

    def count_roles(self, memory: Memory, change: int) -> list[str]:
        """Returns the memories with a name that several people bear from now on, or bear no longer."""
        affected: list[str] = []
        for _, name, role in _roles_in(memory):
            was_shared = len(self.roles.get(name, ())) > 1
            self.roles.count(name, role, change)
            self.bearers.count(name, memory.key, change)
            if was_shared != (len(self.roles.get(name, ())) > 1):
                affected += self.bearers.get(name, ())
        return affected

    def shared_in(self, memory: Memory) -> list[str]:
        return [key for key, name, _ in _roles_in(memory) if len(self.roles.get(name, ())) > 1]

    def add(self, entry: GraphEntry) -> None:
        self.entries[entry.memory.key] = entry
        for use in entry.uses:
            name = self.names.get(use.spelling.key) or self.names.setdefault(use.spelling.key, Name())
            name.entries[entry.memory.key] = entry.limits
            name.uses[use] = count = name.uses.get(use, 0) + 1
            if count == 1:
                self._count_variants(use, +1)
        for arc in entry.arcs:
            self._count_arc(arc, +1)

    def remove(self, entry: GraphEntry) -> None:
        del self.entries[entry.memory.key]
        for use in entry.uses:
            name = self.names[use.spelling.key]
            name.entries.pop(entry.memory.key, None)
            name.uses[use] -= 1
            if not name.uses[use]:
                del name.uses[use]
                self._count_variants(use, -1)
            if not name.uses:
                del self.names[use.spelling.key]
        for arc in entry.arcs:
            self._count_arc(arc, -1)

    def count_edge(self, edge: ManualEdge, change: int) -> None:
        if edge.kind == "relation":
            self._count_arc(arc_of(edge), change)
        else:
            for end in (edge.source, edge.target):
                (self.merges if edge.kind == "merge" else self.links).count(end, edge, change)

    def stands_alone(self, key: str) -> bool:
        """No other name can be an alias of this one, and nothing was joined to it by hand."""
        givens = {use.spelling.words[0] for use in self.names[key].uses}
        others = {
            *self.possible_aliases.get(key, ()),
            *(other for given in givens for other in self.namesakes.get(given, ())),
        }
        joined = key in self.merges or any(arc.manual_edge for arc in self.arcs.get(key, ()))
        return not joined and self.names.keys().isdisjoint(others - {key})

    def dump(self) -> bytes:
        return dump_all(self._parts())

    def restore(self, data: memoryview) -> None:
        restore_all(self._parts(), data)

    def _parts(self) -> list[Part]:
        return [
            self.entries,
            self.names,
            self.arcs,
            self.merges,
            self.links,
            self.possible_aliases,
            self.namesakes,
            self.roles,
            self.bearers,
        ]

    def _count_arc(self, arc: Arc, change: int) -> None:
        self.arcs.count(arc.source, arc, change)
        self.arcs.count(arc.target, arc, change)

    def _count_variants(self, use: Use, change: int) -> None:
        key, words = use.spelling.key, use.spelling.words
        if use.type == "person" or use.spelling.address:
            self.namesakes.count(words[0], key, change)
            return
        for shorter in (*names.singulars(words), *names.cores(words)):
            self.possible_aliases.count(key, shorter, change)
            self.possible_aliases.count(shorter, key, change)
