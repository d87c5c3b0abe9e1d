"""What callers add to the graph by hand, and take away again: merges, relations and links."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from msgspec.structs import replace

from scrubjay.faults import Conflict, Invalid, NotFound
from scrubjay.schemas import graph as schemas
from scrubjay.schemas.common import Asker
from scrubjay_store import lookup
from scrubjay_store.access import Access
from scrubjay_store.change import Change, commit
from scrubjay_store.database import Database
from scrubjay_store.graph import names, paths
from scrubjay_store.graph.postings import arc_of
from scrubjay_store.graph.reader import Reader
from scrubjay_store.graph.view import SCOPES, Entity
from scrubjay_store.records import Audience, Memory, Tie
from scrubjay_store.replica import Replica, Replicas
from scrubjay_store.space import Space

T = TypeVar("T")
Kind = Literal["relation", "link", "merge"]


@dataclass
class Ties:
    db: Database
    replicas: Replicas

    async def merge(self, access: Access, entity_id: str, request: schemas.Merge) -> schemas.Entity:
        def decide(reader: Reader, change: Change) -> None:
            kept, joined = reader.by_id(entity_id), reader.find(request.entity_id, "entity_id")
            if kept is not joined:
                _put(change, "merge", joined.key, kept.key, _audience(reader, kept, joined))

        replica = await self.replicas.holding(access, entity_id)
        await self._write(access, request, replica, decide)
        reader = Reader.of(await self.replicas.holding(access, entity_id), access.viewer(request))
        return reader.entity(reader.by_id(entity_id))

    async def unmerge(self, access: Access, entity_id: str, asker: Asker) -> None:
        """A merge that is undone stays, without strength, so that `gc` doesn't make it again."""

        def decide(reader: Reader, change: Change) -> None:
            for tie in reader.by_id(entity_id).merges:
                change.put(replace(tie, strength=0))

        await self._write(access, asker, await self.replicas.holding(access, entity_id), decide)

    async def relate(self, access: Access, request: schemas.NewRelation) -> schemas.NamedEdge:
        if not (predicate := names.predicate(request.type)):
            raise Invalid("type: must hold a word, such as works_at")

        def decide(reader: Reader, change: Change) -> schemas.NamedEdge:
            source, target = reader.find(request.source, "source"), reader.find(request.target, "target")
            if source is target:
                raise Invalid("target: is the same entity as source")
            evidence = [_active(reader, id_, "evidence_memory_id") for id_ in [request.evidence_memory_id] if id_]
            audience = _audience(reader, source, target, *evidence)
            key = evidence[0].key if evidence else None
            tie = _put(change, "relation", source.key, target.key, audience, predicate, evidence=key)
            return reader.edge(paths.Step(source, predicate, target, target, (arc_of(tie),)))

        return await self._write(access, request, await self.replicas.of(access, request.user_id), decide)

    async def link(self, access: Access, request: schemas.NewLink) -> schemas.Edge:
        def decide(reader: Reader, change: Change) -> schemas.Edge:
            source, target = _active(reader, request.source, "source"), _active(reader, request.target, "target")
            if source is target:
                raise Invalid("target: is the same memory as source")
            audience = _audience(reader, source, target)
            tie = _put(change, "link", source.key, target.key, audience, request.type, strength=request.strength)
            return schemas.Edge(
                id=reader.public(tie.key),
                source=request.source,
                target=request.target,
                type=tie.type,
                strength=tie.strength,
            )

        replicas, user_id = self.replicas, request.user_id
        replica = await (replicas.of(access, user_id) if user_id else replicas.holding(access, request.source))
        return await self._write(access, request, replica, decide)

    async def remove(self, access: Access, kind: Kind, edge_id: str, asker: Asker) -> None:
        def decide(reader: Reader, change: Change) -> None:
            tie = reader.replica.ties.get(reader.key(edge_id))
            if tie is None or tie.kind != kind or not reader.view.viewer.sees(tie.audience):
                raise NotFound(lookup.NOTHING)
            change.drop(tie)

        await self._write(access, asker, await self.replicas.holding(access, edge_id), decide)

    async def _write(self, access: Access, asker: Asker, replica: Replica, decide: Callable[[Reader, Change], T]) -> T:
        access.to_write(replica.space.user_id)
        viewer = access.viewer(asker)
        # An unknown user has no space to commit to. This says which of the request's fields names nothing.
        decide(Reader.of(replica, viewer), Change(self.db, replica.space))

        async def decide_on_latest(change: Change) -> T:
            # The commit before this one may not have reached a majority yet, and replicas hold only what has.
            while True:
                latest = await self.replicas.of(access, change.space.user_id)
                if latest.space.revision + 1 >= change.space.revision:
                    return decide(Reader.of(latest, viewer), change)
                await asyncio.sleep(0.005)

        return await commit(self.db, replica.space, decide_on_latest)


def _active(reader: Reader, memory_id: str, field: str) -> Memory:
    memory = reader.replica.memory(memory_id, reader.view.viewer)
    if not reader.view.entry(memory.key):
        raise Conflict(f"{field}: this memory is superseded or archived, so it is not in the graph")
    return memory


def _audience(reader: Reader, *parts: Entity | Memory) -> Audience:
    """A tie is as private as the most private thing that it rests on."""
    audiences = [part.origin.audience if isinstance(part, Memory) else reader.view.audience(part.key) for part in parts]
    return max(audiences, key=lambda audience: SCOPES.index(audience.scope))


def tie_key(
    space: Space, kind: Kind, source: str, target: str, audience: Audience, type_: str = "", evidence: str | None = None
) -> str:
    """It follows from what the tie says, so adding one again changes nothing."""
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
) -> Tie:
    tie = Tie(
        key=tie_key(change.space, kind, source, target, audience, type_, evidence),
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
