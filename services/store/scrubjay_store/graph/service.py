"""The graph's reads, and what callers add to it by hand."""

import re
from collections.abc import Callable
from heapq import nlargest
from typing import Literal, TypeVar

from msgspec.structs import replace

from scrubjay.faults import Conflict, Invalid, NotFound
from scrubjay.schemas import graph as schemas
from scrubjay.schemas.common import Asker, Page
from scrubjay_store.access import Access
from scrubjay_store.change import Change, commit
from scrubjay_store.database import Database
from scrubjay_store.graph import paths
from scrubjay_store.graph.picture import picture
from scrubjay_store.graph.postings import arc_of
from scrubjay_store.graph.reader import Reader, recency
from scrubjay_store.graph.view import SCOPES, Entity
from scrubjay_store.paging import page
from scrubjay_store.recall.words import fold
from scrubjay_store.records import Audience, Memory, Tie
from scrubjay_store.replica import Replica, Replicas
from scrubjay_store.views import memory_view

T = TypeVar("T")


class Graphs:
    def __init__(self, db: Database, replicas: Replicas) -> None:
        self._db, self._replicas = db, replicas

    async def entities(self, access: Access, request: schemas.EntityList) -> Page[schemas.Entity]:
        """In the order of their names."""
        reader = Reader.of(await self._replicas.of(access, request.user_id), access.viewer(request))
        found = [entity for entity in reader.view.entities() if request.type in (None, entity.type)]
        if request.q:
            part = fold(request.q)
            found = [e for e in found if any(part in fold(name) for name in (e.name, *reader.view.aliases(e)))]
        return page(found, request, lambda entity: (fold(entity.name), entity.key), reader.entity)

    async def entity(self, access: Access, entity_id: str, request: schemas.EntityQuery) -> schemas.EntityFile:
        viewer = access.viewer(request)
        reader = Reader.of(await self._replicas.holding(access, entity_id), viewer)
        entity = _by_id(reader, entity_id)
        memories = nlargest(request.limit, (entry.memory for entry in reversed(reader.view.entries(entity))), recency)
        steps = [*paths.stated(reader.view, entity), *paths.inferred(reader.view, entity)]
        latest = nlargest(request.limit, steps, key=lambda step: (len(step.arcs) == 1, reader.said_at(step)))
        return schemas.EntityFile(
            **dict(reader.entity(entity)),
            relations=[reader.edge(step) for step in latest],
            relation_count=len(steps),
            memories=[memory_view(reader.replica, memory, viewer, reader.now) for memory in memories],
        )

    async def graph(self, access: Access, request: schemas.GraphRequest) -> schemas.Graph:
        return picture(Reader.of(await self._replicas.of(access, request.user_id), access.viewer(request)), request)

    async def paths(self, access: Access, request: schemas.PathQuery) -> schemas.Paths:
        reader = Reader.of(await self._replicas.of(access, request.user_id), access.viewer(request))
        start = reader.find(request.start, "start")
        types = {_predicate(name, "types") for name in request.types} if request.types else None
        found = list(paths.paths(reader.view, start, request.hops, types))
        shown = [
            schemas.Path(entities=[start.name, *(step.end.name for step in path)], edges=list(map(reader.edge, path)))
            for path in found[: request.limit]
        ]
        return schemas.Paths(paths=shown, total=len(found))

    async def merge(self, access: Access, entity_id: str, request: schemas.Merge) -> schemas.Entity:
        def decide(reader: Reader, change: Change) -> None:
            kept, joined = _by_id(reader, entity_id), reader.find(request.entity_id, "entity_id")
            if kept is not joined:
                _put(change, "merge", joined.key, kept.key, _audience(reader, kept, joined))

        replica = await self._replicas.holding(access, entity_id)
        await self._write(access, request, replica, decide)
        reader = Reader.of(await self._replicas.holding(access, entity_id), access.viewer(request))
        return reader.entity(_by_id(reader, entity_id))

    async def relate(self, access: Access, request: schemas.NewRelation) -> schemas.NamedEdge:
        predicate = _predicate(request.type, "type")

        def decide(reader: Reader, change: Change) -> schemas.NamedEdge:
            source, target = reader.find(request.source, "source"), reader.find(request.target, "target")
            if source is target:
                raise Invalid("target: is the same entity as source")
            evidence = [_active(reader, id_, "evidence_memory_id") for id_ in [request.evidence_memory_id] if id_]
            audience = _audience(reader, source, target, *evidence)
            key = evidence[0].key if evidence else None
            tie = _put(change, "relation", source.key, target.key, audience, predicate, evidence=key)
            return reader.edge(paths.Step(source, predicate, target, target, (arc_of(tie),)))

        return await self._write(access, request, await self._replicas.of(access, request.user_id), decide)

    async def link(self, access: Access, request: schemas.NewLink) -> schemas.Edge:
        def decide(reader: Reader, change: Change) -> None:
            source, target = _active(reader, request.source, "source"), _active(reader, request.target, "target")
            if source is target:
                raise Invalid("target: is the same memory as source")
            audience = _audience(reader, source, target)
            _put(change, "link", source.key, target.key, audience, request.type, strength=request.strength)

        replicas, user_id = self._replicas, request.user_id
        replica = await (replicas.of(access, user_id) if user_id else replicas.holding(access, request.source))
        await self._write(access, request, replica, decide)
        return schemas.Edge(source=request.source, target=request.target, type=request.type, strength=request.strength)

    async def _write(self, access: Access, asker: Asker, replica: Replica, decide: Callable[[Reader, Change], T]) -> T:
        access.to_write(replica.space.user_id)
        viewer = access.viewer(asker)
        # An unknown user has no space to commit to. This says which of the request's fields names nothing.
        decide(Reader.of(replica, viewer), Change(self._db, replica.space))

        async def decide_on_latest(change: Change) -> T:
            latest = await self._replicas.at(replace(change.space, revision=change.space.revision - 1))
            return decide(Reader.of(latest, viewer), change)

        return await commit(self._db, replica.space, decide_on_latest)


def _by_id(reader: Reader, entity_id: str) -> Entity:
    if entity := reader.view.entity(reader.key(entity_id)):
        return entity
    raise NotFound("Nothing has this id.")


def _active(reader: Reader, memory_id: str, field: str) -> Memory:
    memory = reader.replica.memory(memory_id, reader.view.viewer)
    if not reader.view.entry(memory.key):
        raise Conflict(f"{field}: this memory is superseded or archived, so it is not in the graph")
    return memory


def _predicate(text: str, field: str) -> str:
    if predicate := "_".join(re.findall(r"[^\W_]+", text.casefold())):
        return predicate
    raise Invalid(f"{field}: must hold a word, such as works_at")


def _audience(reader: Reader, *parts: Entity | Memory) -> Audience:
    """A tie is as private as the most private thing that it rests on."""
    audiences = [part.origin.audience if isinstance(part, Memory) else reader.view.audience(part.key) for part in parts]
    return max(audiences, key=lambda audience: SCOPES.index(audience.scope))


def _put(
    change: Change,
    kind: Literal["relation", "link", "merge"],
    source: str,
    target: str,
    audience: Audience,
    type_: str = "",
    *,
    strength: float = 1,
    evidence: str | None = None,
) -> Tie:
    """Its key follows from what it says, so adding it again changes nothing."""
    tie = Tie(
        key=change.space.digest(kind, source, type_, target, evidence, audience),
        kind=kind,
        source=source,
        target=target,
        type=type_,
        strength=strength,
        evidence=evidence,
        audience=audience,
        created_at=change.now,
    )
    change.put(tie)
    return tie
