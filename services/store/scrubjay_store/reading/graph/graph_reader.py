"""Looks entities up for one caller, and shapes them and their relations for a reply."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from scrubjay.faults import NotFound
from scrubjay.schemas import graph as schemas
from scrubjay_store.domain import clock, fading
from scrubjay_store.domain.access import NOTHING
from scrubjay_store.domain.records import Memory
from scrubjay_store.domain.space import split
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.index.graph import names
from scrubjay_store.index.graph.paths import Step
from scrubjay_store.index.graph.view import Entity, View


@dataclass(frozen=True, slots=True)
class GraphReader:
    """One user's graph, as one viewer sees it at one moment."""

    cached: CachedUser
    view: View
    now: datetime

    @classmethod
    def of(cls, cached: CachedUser, viewer: Viewer) -> "GraphReader":
        now = clock.now()
        return cls(cached, cached.graph.view(viewer, now), now)

    def public(self, key: str) -> str:
        return self.cached.space.public(key)

    def key(self, public_id: str) -> str:
        """The key within a public id. Empty if the id is not this user's."""
        space, key = split(public_id)
        return key if space == self.cached.space.id else ""

    def by_id(self, entity_id: str) -> Entity:
        if entity := self.view.entity(self.key(entity_id)):
            return entity
        raise NotFound(NOTHING)

    def find(self, id_or_name: str, field: str) -> Entity:
        spelling = names.read(id_or_name)
        keys = (self.key(id_or_name), spelling.key, *names.singulars(spelling.words))
        if entity := next(filter(None, map(self.view.entity, keys)), None):
            return entity
        raise NotFound(f"{field}: no entity has this id or name. An entity exists while a memory names it.")

    def entity(self, entity: Entity) -> schemas.Entity:
        table = self.cached.index.memories
        rows = np.fromiter(map(table.rows.__getitem__, self.view.memory_keys(entity)), np.intp)
        return schemas.Entity(
            id=self.public(entity.key),
            name=entity.name,
            type=entity.type,
            aliases=self.view.aliases(entity),
            memory_count=len(rows),
            strength=round(float(table.strengths(rows, self.now).max()), 4),
        )

    def evidence(self, step: Step) -> list[Memory]:
        return [self.cached.memories[arc.evidence] for arc in step.arcs if arc.evidence]

    def said_at(self, step: Step) -> datetime:
        arc = step.arcs[0]
        return (
            self.cached.edges[arc.manual_edge].created_at
            if arc.manual_edge
            else self.cached.memories[arc.evidence].valid_from
        )

    def edge(self, step: Step) -> schemas.NamedEdge:
        """As strong as its weakest evidence. Without any, it doesn't fade."""
        evidence = self.evidence(step)
        inferred = len(step.arcs) > 1
        return schemas.NamedEdge(
            id=self.public(step.arcs[0].manual_edge) if step.arcs[0].manual_edge and not inferred else None,
            source=self.public(step.source.key),
            source_name=step.source.name,
            target=self.public(step.target.key),
            target_name=step.target.name,
            type=step.predicate,
            strength=round(min((fading.strength(memory, self.now) for memory in evidence), default=1), 4),
            evidence_memory_id=self.public(evidence[0].key) if evidence else None,
            evidence=evidence[0].content.fact if evidence else None,
            inferred=inferred,
            via=[self.public(memory.key) for memory in evidence] if inferred else [],
        )
