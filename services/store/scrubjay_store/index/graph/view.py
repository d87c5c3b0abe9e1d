"""The graph as one viewer sees it. It is worked out on demand, from nothing but what they may see."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from operator import attrgetter

from scrubjay.candidates import EntityType
from scrubjay_store.domain.records import Audience, ManualEdge
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.graph import aliases
from scrubjay_store.index.graph.aliases import Usage
from scrubjay_store.index.graph.postings import Arc, GraphEntry, Limits, Postings, Use

SCOPES = ("user", "agent", "run")
"""Widest first."""
_ARC_ORDER = attrgetter("evidence", "manual_edge", "predicate", "source", "target")
recency = attrgetter("said_order")


@dataclass(frozen=True, slots=True, eq=False)
class Entity:
    key: str
    name: str
    type: EntityType
    usages: tuple[Usage, ...]
    """One for each of its names."""
    merges: tuple[ManualEdge, ...]


class View:
    def __init__(self, postings: Postings, viewer: Viewer, now: datetime) -> None:
        self.postings = postings
        self.viewer = viewer
        self.now = now
        self.until = datetime.max.replace(tzinfo=UTC)
        """The view is valid until then, when the first memory that it has shown expires."""
        self._usages: dict[str, Usage | None] = {}
        self._entities: dict[str, Entity] = {}
        self._people: dict[str, dict[str, list[str]]] = {}
        self._neighbours: dict[Entity, dict[Entity, list[Arc]]] = {}

    def stays_valid_after(self, entry: GraphEntry) -> bool:
        """Updates the view for an added or removed memory. False if aliases may change, which needs a new view."""
        for key in {use.spelling.key for use in entry.uses}:
            before, after = self._usages.pop(key, None), self.usage(key)
            if before != after and (before or not self.postings.stands_alone(key)):
                return False
            if entity := self._entities.get(key):
                self._neighbours.pop(entity, None)
        return True

    def sees(self, limits: Limits | None) -> bool:
        if limits is None:
            return True
        if limits.expires_at:
            if limits.expires_at <= self.now:
                return False
            self.until = min(self.until, limits.expires_at)
        return self.viewer.sees(limits.audience) and self.viewer.sees_project(limits.project)

    def entry(self, key: str) -> GraphEntry | None:
        entry = self.postings.entries.get(key)
        return entry if entry and self.sees(entry.limits) else None

    def entity(self, key: str) -> Entity | None:
        """The entity that has this key as one of its names."""
        if key not in self._entities and self.usage(key):
            entity = self._gather(key)
            self._entities.update((usage.spelling.key, entity) for usage in entity.usages)
        return self._entities.get(key)

    def entities(self) -> list[Entity]:
        return [entity for key in self.postings.names if (entity := self.entity(key)) and entity.key == key]

    def involved(self, entry: GraphEntry) -> list[tuple[Entity, str]]:
        """A memory's entities and contacts, each with its role."""
        pairs = ((entity, use.role) for use in entry.uses if (entity := self.entity(use.spelling.key)))
        return list(dict.fromkeys(pairs))

    def memory_keys(self, entity: Entity) -> Collection[str]:
        names = [self.postings.names[usage.spelling.key] for usage in entity.usages]
        found = {key: limits for name in names for key, limits in name.entries.items()}
        if all(use.limits is None for name in names for use in name.uses):
            return found
        return [key for key, limits in found.items() if self.sees(limits)]

    def entries(self, entity: Entity) -> list[GraphEntry]:
        return [self.postings.entries[key] for key in self.memory_keys(entity)]

    def aliases(self, entity: Entity) -> list[str]:
        spellings = {use.spelling for usage in entity.usages for use in self._uses(usage.spelling.key)}
        texts = {text for spelling in spellings for text in (spelling.text, spelling.address) if text}
        return sorted(text for text in texts if text.casefold() != entity.name.casefold())

    def count(self, usage: Usage) -> int:
        return sum(self._uses(usage.spelling.key).values())

    def audience(self, key: str) -> Audience:
        """The widest audience that can see a name."""
        audiences = {use.limits.audience if use.limits else Audience() for use in self._uses(key)}
        return min(audiences, key=lambda audience: (SCOPES.index(audience.scope), audience.owner))

    def neighbours(self, entity: Entity) -> dict[Entity, list[Arc]]:
        """The relations of an entity, in either direction, by the entity at their other end."""
        found = self._neighbours.get(entity)
        if found is None:
            found = self._neighbours[entity] = {}
            for usage in entity.usages:
                key = usage.spelling.key
                # Sorted, so that no path depends on the order in which memories arrived.
                for arc in sorted(self.postings.arcs.get(key, ()), key=_ARC_ORDER):
                    if self.holds(arc):
                        other = self.entity(arc.target if arc.source == key else arc.source)
                        if other and other is not entity:
                            found.setdefault(other, []).append(arc)
        return found

    def holds(self, arc: Arc) -> bool:
        return self.sees(arc.limits) and not (arc.manual_edge and arc.evidence and not self.entry(arc.evidence))

    def links(self, key: str) -> list[tuple[ManualEdge, GraphEntry]]:
        """The links added by hand to a memory, each with the memory at its other end."""
        return [
            (edge, other)
            for edge in self.postings.links.get(key, ())
            if self.viewer.sees(edge.audience)
            and (other := self.entry(edge.target if edge.source == key else edge.source))
        ]

    def usage(self, key: str) -> Usage | None:
        if key not in self.postings.names:
            return None
        if key not in self._usages:
            uses = self._uses(key)
            self._usages[key] = aliases.usage_of(uses) if uses else None
        return self._usages[key]

    def _uses(self, key: str) -> dict[Use, int]:
        return {use: count for use, count in self.postings.names[key].uses.items() if self.sees(use.limits)}

    def _gather(self, key: str) -> Entity:
        keys, pending = {key}, [key]
        merges: set[ManualEdge] = set()
        while pending:
            current = pending.pop()
            edges = [
                edge
                for edge in self.postings.merges.get(current, ())
                if edge.strength and self.viewer.sees(edge.audience)
            ]
            merges.update(edges)
            fresh = {*self._variants(current), *(end for edge in edges for end in (edge.source, edge.target))} - keys
            keys |= fresh
            pending += fresh
        usages = sorted(filter(None, map(self.usage, keys)), key=aliases.precedence)
        latest_first = sorted(merges, key=lambda edge: (edge.created_at, edge.key), reverse=True)
        chosen = next((usage for edge in latest_first if (usage := self.usage(edge.target))), usages[0])
        return Entity(chosen.spelling.key, chosen.spelling.text, chosen.type, tuple(usages), tuple(latest_first))

    def _variants(self, key: str) -> Iterator[str]:
        usage = self.usage(key)
        if usage is None:
            return
        if usage.type == "person" or usage.spelling.address:
            yield from self._same_people(usage.spelling.words[0]).get(key, ())
        for other_key in self.postings.possible_aliases.get(key, ()):
            other = self.usage(other_key)
            if other and (
                aliases.shorter_name(usage, self.usage) == other_key or aliases.shorter_name(other, self.usage) == key
            ):
                yield other_key

    def _same_people(self, given: str) -> dict[str, list[str]]:
        if given not in self._people:
            namesakes = [
                usage
                for usage in map(self.usage, self.postings.namesakes.get(given, ()))
                if usage and (usage.type == "person" or usage.spelling.address) and usage.spelling.words[0] == given
            ]
            self._people[given] = {key: group for group in aliases.same_people(namesakes) for key in group}
        return self._people[given]
