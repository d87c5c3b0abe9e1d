"""What callers add to the graph by hand, and take away again: merges, relations and links."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar

from msgspec.structs import replace

from scrubjay.faults import Conflict, Invalid, NotFound
from scrubjay.schemas import graph as schemas
from scrubjay.schemas.common import Asker
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.access import NOTHING, Access
from scrubjay_store.domain.records import Audience, ManualEdge, Memory
from scrubjay_store.domain.space import Space
from scrubjay_store.index.cache import UserCache
from scrubjay_store.index.cached_user import CachedUser
from scrubjay_store.index.graph import names, paths
from scrubjay_store.index.graph.postings import arc_of
from scrubjay_store.index.graph.view import SCOPES, Entity
from scrubjay_store.reading import lookup
from scrubjay_store.reading.graph.graph_reader import GraphReader
from scrubjay_store.writing.policy.withholder import Withholding

T = TypeVar("T")
Kind = Literal["relation", "link", "merge"]


@dataclass
class ManualEdges:
    db: Database
    cache: UserCache
    withholding: Withholding

    async def merge(self, access: Access, entity_id: str, request: schemas.Merge) -> schemas.Entity:
        def decide(reader: GraphReader, change: Change) -> None:
            kept, joined = reader.by_id(entity_id), reader.find(request.entity_id, "entity_id")
            if kept is not joined:
                _put(change, "merge", joined.key, kept.key, _audience(reader, kept, joined))

        cached = await self.cache.holding(access, entity_id)
        await self._write(access, request, cached, decide)
        reader = GraphReader.of(await self.cache.holding(access, entity_id), access.viewer(request))
        return reader.entity(reader.by_id(entity_id))

    async def unmerge(self, access: Access, entity_id: str, asker: Asker) -> None:
        """A merge that is undone stays, without strength, so that `gc` doesn't make it again."""

        def decide(reader: GraphReader, change: Change) -> None:
            for edge in reader.by_id(entity_id).merges:
                change.put(replace(edge, strength=0))

        await self._write(access, asker, await self.cache.holding(access, entity_id), decide)

    async def relate(self, access: Access, request: schemas.NewRelation) -> schemas.NamedEdge:
        if not (predicate := names.predicate(request.type)):
            raise Invalid("type: must hold a word, such as works_at")
        withholder = await self.withholding.of(await lookup.space_of(self.db, access, request.user_id))
        await withholder.classified.through(partial(withholder.refuse_label, "type", predicate))

        def decide(reader: GraphReader, change: Change) -> schemas.NamedEdge:
            source, target = reader.find(request.source, "source"), reader.find(request.target, "target")
            if source is target:
                raise Invalid("target: is the same entity as source")
            evidence = [_active(reader, id_, "evidence_memory_id") for id_ in [request.evidence_memory_id] if id_]
            audience = _audience(reader, source, target, *evidence)
            key = evidence[0].key if evidence else None
            edge = _put(change, "relation", source.key, target.key, audience, predicate, evidence=key)
            return reader.edge(paths.Step(source, predicate, target, target, (arc_of(edge),)))

        return await self._write(access, request, await self.cache.of(access, request.user_id), decide)

    async def link(self, access: Access, request: schemas.NewLink) -> schemas.Edge:
        def decide(reader: GraphReader, change: Change) -> schemas.Edge:
            source, target = _active(reader, request.source, "source"), _active(reader, request.target, "target")
            if source is target:
                raise Invalid("target: is the same memory as source")
            audience = _audience(reader, source, target)
            edge = _put(change, "link", source.key, target.key, audience, request.type, strength=request.strength)
            return schemas.Edge(
                id=reader.public(edge.key),
                source=request.source,
                target=request.target,
                type=edge.type,
                strength=edge.strength,
            )

        user_id = request.user_id
        cached = await (self.cache.of(access, user_id) if user_id else self.cache.holding(access, request.source))
        return await self._write(access, request, cached, decide)

    async def remove(self, access: Access, kind: Kind, edge_id: str, asker: Asker) -> None:
        def decide(reader: GraphReader, change: Change) -> None:
            edge = reader.cached.edges.get(reader.key(edge_id))
            if edge is None or edge.kind != kind or not reader.view.viewer.sees(edge.audience):
                raise NotFound(NOTHING)
            change.drop(edge)

        await self._write(access, asker, await self.cache.holding(access, edge_id), decide)

    async def _write(
        self, access: Access, asker: Asker, cached: CachedUser, decide: Callable[[GraphReader, Change], T]
    ) -> T:
        access.to_write(cached.space.user_id)
        viewer = access.viewer(asker)
        # An unknown user has no space to commit to. This says which of the request's fields names nothing.
        decide(GraphReader.of(cached, viewer), Change(self.db, cached.space))

        async def decide_on_latest(change: Change) -> T:
            # The commit before this one may not have reached a majority yet, and the cache holds only what has.
            while True:
                latest = await self.cache.of(access, change.space.user_id)
                if latest.space.revision + 1 >= change.space.revision:
                    return decide(GraphReader.of(latest, viewer), change)
                await asyncio.sleep(0.005)

        return await commit(self.db, cached.space, decide_on_latest)


def _active(reader: GraphReader, memory_id: str, field: str) -> Memory:
    memory = reader.cached.memory(memory_id, reader.view.viewer)
    if not reader.view.entry(memory.key):
        raise Conflict(f"{field}: this memory is superseded or archived, so it is not in the graph")
    return memory


def _audience(reader: GraphReader, *parts: Entity | Memory) -> Audience:
    """An edge is as private as the most private thing that it rests on."""
    audiences = [part.origin.audience if isinstance(part, Memory) else reader.view.audience(part.key) for part in parts]
    return max(audiences, key=lambda audience: SCOPES.index(audience.scope))


def edge_key(
    space: Space, kind: Kind, source: str, target: str, audience: Audience, type_: str = "", evidence: str | None = None
) -> str:
    """It follows from what the edge says, so adding one again changes nothing."""
    return space.digest(kind, source, type_, target, evidence, audience)


def _put(
    change: Change,
    kind: Kind,
    source: str,
    target: str,
    audience: Audience,
    type_: str = "",
    *,
    strength: float = 1,
    evidence: str | None = None,
) -> ManualEdge:
    edge = ManualEdge(
        key=edge_key(change.space, kind, source, target, audience, type_, evidence),
        kind=kind,
        source=source,
        target=target,
        type=type_,
        strength=strength,
        evidence=evidence,
        audience=audience,
        created_at=change.now,
    )
    change.put(edge)
    return edge
