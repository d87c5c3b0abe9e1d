"""Entities, relations and links."""

from typing import Literal

from pydantic import Field

from scrubjay.candidates import EntityType
from scrubjay.schemas.common import Asker, Id, InProject, Name, Reply, Share, UserList, UserRequest
from scrubjay.schemas.memories import Memory


class Entity(Reply):
    id: str
    name: str
    type: EntityType
    aliases: list[str]
    memory_count: int
    strength: float


class EntityList(UserList):
    type: EntityType | None = None
    q: Name | None = None
    """Part of a name or alias."""
    sort: Literal["name", "memories"] = "name"
    """`memories` puts the most mentioned first."""


class Edge(Reply):
    id: str | None = None
    """Of an edge that was added by hand."""
    source: str
    target: str
    type: str
    strength: float
    evidence_memory_id: str | None = None
    role: str | None = None
    """Of an `involves` edge: `sender`, `recipient`, `participant`, `subject` or `mentioned`."""


class NamedEdge(Edge):
    source_name: str
    target_name: str
    evidence: str | None = None
    """The evidence memory's fact."""
    inferred: bool = False
    via: list[str] = Field(default_factory=list)
    """Of an inferred edge: the ids of all the memories that it follows from."""


class EntityFile(Entity):
    relations: list[NamedEdge]
    """A page of `relation_count`: latest first, and stated before inferred."""
    relation_count: int
    memories: list[Memory]
    """A page of `memory_count`, latest first."""


class EntityQuery(Asker, InProject):
    limit: int = Field(100, ge=1, le=1_000)
    page: int = Field(1, ge=1, le=1_000_000)
    """Each page has the next `limit` relations and memories."""


class Merge(Asker):
    entity_id: Id
    """The entity to join into this one."""


class Node(Reply):
    id: str
    kind: Literal["memory", "entity", "contact"]
    label: str
    importance: float
    source: str | None
    cluster: str | None
    type: EntityType | None = None
    project: str | None = None
    """A memory's. An entity belongs to none."""
    superseded: bool = False
    """A former memory, shown only as the end of a `supersedes` edge."""


class GraphRequest(UserRequest, InProject):
    limit: int = Field(500, ge=1, le=1_000)
    """How many memories, latest first."""
    around: Id | None = None
    """A node's id or an entity's name: only its neighbourhood."""


class Graph(Reply):
    nodes: list[Node]
    edges: list[Edge]


class PathQuery(UserRequest, InProject):
    start: Id
    """An entity's id or name."""
    hops: int = Field(2, ge=1, le=3)
    types: list[Name] | None = Field(None, max_length=64)
    """Follow only these predicates."""
    limit: int = Field(100, ge=1, le=1_000)


class Path(Reply):
    entities: list[str]
    """Their names, from the start."""
    edges: list[NamedEdge]


class Paths(Reply):
    paths: list[Path]
    """The first `limit` of `total`, shortest first."""
    total: int


class NewRelation(UserRequest):
    source: Id
    """An entity's id or name."""
    target: Id
    type: Name
    evidence_memory_id: Id | None = None


class NewLink(Asker):
    user_id: Id | None = None
    source: Id
    """A memory's id."""
    target: Id
    type: Literal["related", "supports", "contradicts", "supersedes"] = "related"
    strength: Share = 1.0
