"""Calls on entities, relations and links."""

from types import NoneType
from typing import Any

from scrubjay.client.api import Api
from scrubjay.client.binding import endpoint, listing
from scrubjay.client.call import Call, segment
from scrubjay.schemas.common import Asker, Page
from scrubjay.schemas.graph import (
    Edge,
    Entity,
    EntityFile,
    EntityList,
    EntityQuery,
    Graph,
    GraphRequest,
    Merge,
    NamedEdge,
    NewLink,
    NewRelation,
    PathQuery,
    Paths,
)


class GraphApi(Api):
    @listing
    def entities(self, /, user_id: str, **options: Any) -> Call[Page[Entity]]:
        return Call("GET", "/entities", Page[Entity], self._fields(EntityList, user_id=user_id, **options))

    @endpoint
    def entity(self, /, entity_id: str, **options: Any) -> Call[EntityFile]:
        """An entity with its relations and memories."""
        return Call("GET", f"/entities/{segment(entity_id)}", EntityFile, self._fields(EntityQuery, **options))

    @endpoint
    def merge(self, /, entity_id: str, other_id: str, **asker: Any) -> Call[Entity]:
        """Join the other entity into this one."""
        body = self._fields(Merge, entity_id=other_id, **asker)
        return Call("POST", f"/entities/{segment(entity_id)}/merge", Entity, body=body)

    @endpoint
    def unmerge(self, /, entity_id: str, **asker: Any) -> Call[None]:
        return Call("DELETE", f"/entities/{segment(entity_id)}/merge", NoneType, self._fields(Asker, **asker))

    @endpoint
    def graph(self, /, user_id: str, **options: Any) -> Call[Graph]:
        return Call("GET", "/graph", Graph, self._fields(GraphRequest, user_id=user_id, **options))

    @endpoint
    def paths(self, /, user_id: str, start: str, **options: Any) -> Call[Paths]:
        """Paths from an entity, given by id or name."""
        body = self._fields(PathQuery, user_id=user_id, start=start, **options)
        return Call("POST", "/graph/query", Paths, body=body, read_only=True)

    @endpoint
    def relate(self, /, user_id: str, source: str, type: str, target: str, **options: Any) -> Call[NamedEdge]:
        """Add a relation between two entities."""
        body = self._fields(NewRelation, user_id=user_id, source=source, type=type, target=target, **options)
        return Call("POST", "/relations", NamedEdge, body=body)

    @endpoint
    def link(self, /, source: str, target: str, **options: Any) -> Call[Edge]:
        """Add a link between two memories."""
        return Call("POST", "/links", Edge, body=self._fields(NewLink, source=source, target=target, **options))

    @endpoint
    def delete_relation(self, /, edge_id: str, **asker: Any) -> Call[None]:
        return Call("DELETE", f"/relations/{segment(edge_id)}", NoneType, self._fields(Asker, **asker))

    @endpoint
    def delete_link(self, /, edge_id: str, **asker: Any) -> Call[None]:
        return Call("DELETE", f"/links/{segment(edge_id)}", NoneType, self._fields(Asker, **asker))
