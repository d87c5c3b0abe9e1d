"""Looks entities up for one caller, and shapes them and their relations for a reply."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from scrubjay.faults import NotFound
from scrubjay.schemas import graph as schemas
from scrubjay_store import clock, fading, lookup
from scrubjay_store.graph import names
from scrubjay_store.graph.paths import Step
from scrubjay_store.graph.view import Entity, View
from scrubjay_store.records import Memory
from scrubjay_store.replica import Replica
from scrubjay_store.space import split
from scrubjay_store.viewer import Viewer


@dataclass(frozen=True, slots=True)
class Reader:
    """One viewer's look at one user, now."""

    replica: Replica
    view: View
    now: datetime

    @classmethod
    def of(cls, replica: Replica, viewer: Viewer) -> "Reader":
        now = clock.now()
        return cls(replica, replica.graph.view(viewer, now), now)

    def public(self, key: str) -> str:
        return self.replica.space.public(key)

    def key(self, public_id: str) -> str:
        """Empty for what is no id of this user's."""
        space, key = split(public_id)
        return key if space == self.replica.space.id else ""

    def by_id(self, entity_id: str) -> Entity:
        if entity := self.view.entity(self.key(entity_id)):
            return entity
        raise NotFound(lookup.NOTHING)

    def find(self, id_or_name: str, field: str) -> Entity:
        spelling = names.read(id_or_name)
        keys = (self.key(id_or_name), spelling.key, *names.singulars(spelling.words))
        if entity := next(filter(None, map(self.view.entity, keys)), None):
            return entity
        raise NotFound(f"{field}: no entity has this id or name. An entity exists while a memory names it.")

    def entity(self, entity: Entity) -> schemas.Entity:
        table = self.replica.index.memories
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
        return [self.replica.memories[arc.evidence] for arc in step.arcs if arc.evidence]

    def said_at(self, step: Step) -> datetime:
        arc = step.arcs[0]
        return self.replica.ties[arc.tie].created_at if arc.tie else self.replica.memories[arc.evidence].valid_from

    def edge(self, step: Step) -> schemas.NamedEdge:
        """As strong as its weakest evidence. Without any, it doesn't fade."""
        evidence = self.evidence(step)
        inferred = len(step.arcs) > 1
        return schemas.NamedEdge(
            id=self.public(step.arcs[0].tie) if step.arcs[0].tie and not inferred else None,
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
