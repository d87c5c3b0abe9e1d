"""Reading the graph."""

from dataclasses import dataclass
from heapq import nlargest

from scrubjay.english.words import fold
from scrubjay.schemas import graph as schemas
from scrubjay.schemas.common import Page
from scrubjay_store.domain.access import Access
from scrubjay_store.index.cache import UserCache
from scrubjay_store.index.graph import names, paths
from scrubjay_store.index.graph.view import Entity, recency
from scrubjay_store.reading.graph.drawing import draw
from scrubjay_store.reading.graph.graph_reader import GraphReader
from scrubjay_store.reading.paging import SortKey, page
from scrubjay_store.reading.replies import memory_view


@dataclass
class Graphs:
    cache: UserCache

    async def entities(self, access: Access, request: schemas.EntityList) -> Page[schemas.Entity]:
        reader = GraphReader.of(await self.cache.of(access, request.user_id), access.viewer(request))
        found = [entity for entity in reader.view.entities() if request.type in (None, entity.type)]
        if request.q:
            part = fold(request.q)
            found = [e for e in found if any(part in fold(name) for name in (e.name, *reader.view.aliases(e)))]

        def order(entity: Entity) -> SortKey:
            mentions = sum(map(reader.view.count, entity.usages)) if request.sort == "memories" else 0
            return -mentions, fold(entity.name), entity.key

        return page(found, request, order, reader.entity)

    async def entity(self, access: Access, entity_id: str, request: schemas.EntityQuery) -> schemas.EntityFile:
        viewer = access.viewer(request)
        reader = GraphReader.of(await self.cache.holding(access, entity_id), viewer)
        entity = reader.by_id(entity_id)
        start, end = (request.page - 1) * request.limit, request.page * request.limit
        memories = nlargest(end, (entry.memory for entry in reversed(reader.view.entries(entity))), recency)[start:]
        steps = [*paths.stated(reader.view, entity), *paths.inferred(reader.view, entity)]
        latest = nlargest(end, steps, key=lambda step: (len(step.arcs) == 1, reader.said_at(step)))[start:]
        return schemas.EntityFile(
            **dict(reader.entity(entity)),
            relations=[reader.edge(step) for step in latest],
            relation_count=len(steps),
            memories=[memory_view(reader.cached, memory, viewer, reader.now) for memory in memories],
        )

    async def graph(self, access: Access, request: schemas.GraphRequest) -> schemas.Graph:
        return draw(GraphReader.of(await self.cache.of(access, request.user_id), access.viewer(request)), request)

    async def paths(self, access: Access, request: schemas.PathQuery) -> schemas.Paths:
        reader = GraphReader.of(await self.cache.of(access, request.user_id), access.viewer(request))
        start = reader.find(request.start, "start")
        types = {names.predicate(name) for name in request.types} if request.types else None
        found = list(paths.paths(reader.view, start, request.hops, types))
        shown = [
            schemas.Path(entities=[start.name, *(step.end.name for step in path)], edges=list(map(reader.edge, path)))
            for path in found[: request.limit]
        ]
        return schemas.Paths(paths=shown, total=len(found))
