"""Entities, relations and links."""

from typing import Annotated

from fastapi import Query

from scrubjay.schemas import graph as api
from scrubjay.schemas.common import Id, Page
from scrubjay_gateway.auth import Caller, TheStore, keyed_router
from scrubjay_gateway.routes.parameters import Asking

router = keyed_router("Graph")


@router.get("/entities")
async def list_entities(
    request: Annotated[api.EntityList, Query()], store: TheStore, access: Caller
) -> Page[api.Entity]:
    """The people, places and things that a user's active memories name."""
    return await store.graphs.entities(access, request)


@router.get("/entities/{entity_id}")
async def get_entity(
    entity_id: Id, request: Annotated[api.EntityQuery, Query()], store: TheStore, access: Caller
) -> api.EntityFile:
    """An entity with its relations and memories. The id of any of its names finds it."""
    return await store.graphs.entity(access, entity_id, request)


@router.post("/entities/{entity_id}/merge")
async def merge_entities(entity_id: Id, request: api.Merge, store: TheStore, access: Caller) -> api.Entity:
    """Joins another entity into this one, which keeps its id and name."""
    return await store.edges.merge(access, entity_id, request)


@router.delete("/entities/{entity_id}/merge", status_code=204)
async def unmerge_entity(entity_id: Id, asker: Asking, store: TheStore, access: Caller) -> None:
    """Undoes the merges that callers or `gc` made into an entity. `gc` does not make them again."""
    await store.edges.unmerge(access, entity_id, asker)


@router.get("/graph")
async def get_graph(request: Annotated[api.GraphRequest, Query()], store: TheStore, access: Caller) -> api.Graph:
    """The latest memories, their entities and contacts, and the edges between them all."""
    return await store.graphs.graph(access, request)


@router.post("/graph/query")
async def query_graph(request: api.PathQuery, store: TheStore, access: Caller) -> api.Paths:
    """Paths from an entity along relations, in either direction, each edge with its evidence."""
    return await store.graphs.paths(access, request)


@router.post("/relations")
async def add_relation(request: api.NewRelation, store: TheStore, access: Caller) -> api.NamedEdge:
    """Adds a relation between two entities. Adding it again changes nothing."""
    return await store.edges.relate(access, request)


@router.delete("/relations/{edge_id}", status_code=204)
async def delete_relation(edge_id: Id, asker: Asking, store: TheStore, access: Caller) -> None:
    """Removes a relation that was added by hand. One that a memory states goes with the memory."""
    await store.edges.remove(access, "relation", edge_id, asker)


@router.post("/links")
async def add_link(request: api.NewLink, store: TheStore, access: Caller) -> api.Edge:
    """Adds a link between two memories, which search then follows. It changes neither memory."""
    return await store.edges.link(access, request)


@router.delete("/links/{edge_id}", status_code=204)
async def delete_link(edge_id: Id, asker: Asking, store: TheStore, access: Caller) -> None:
    """Removes a link that was added by hand."""
    await store.edges.remove(access, "link", edge_id, asker)
