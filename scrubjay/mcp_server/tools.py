"""Scrubjay's tools for MCP clients. Each is a call or two of the Python client, whichever transport serves it."""

from typing import Annotated, Any, Literal

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from scrubjay.mcp_server.caller import Connect
from scrubjay.schemas.common import Id, Name, Scope
from scrubjay.schemas.memories import Memory
from scrubjay.schemas.policy import BuiltInCategory, name_of
from scrubjay.schemas.recall import MessageHit

TOKENS, PROJECT_TOKENS = 800, 2_000
EXCERPT_CHARACTERS = 1_000

Json = dict[str, Any]
UserId = Annotated[Id | None, Field(description="Whose memory. Leave it out unless a call fails for lack of it.")]
Project = Annotated[
    Name | None, Field(description="A project, such as a repository. Leave it out for the server's own, if it has one.")
]
Everywhere = Annotated[
    bool, Field(description="It holds in every project, as facts about the user and their own habits do.")
]
Tags = Annotated[
    list[Name] | None,
    Field(
        description="Any labels. `command` is a standing instruction, and `todo` a task that stays open until it is "
        "archived. In a project, those, `convention` and `decision` come first in `context`."
    ),
]
Audience = Annotated[
    Scope, Field(description="Who sees it: all of the user's agents, only this agent, or only this run, for a week.")
]
Key = Annotated[
    Name | None,
    Field(description='A name for what the fact is about, such as "editor". It replaces the earlier fact of that key.'),
]
MemoryId = Annotated[str, Field(description="A memory's id, as another tool returned it.")]


class Tools:
    def __init__(self, connect: Connect) -> None:
        self._connect = connect

    async def remember(
        self,
        fact: str,
        key: Key = None,
        tags: Tags = None,
        scope: Audience = "user",
        project: Project = None,
        everywhere: Everywhere = False,
        user_id: UserId = None,
    ) -> Json:
        """Save one lasting fact as a short sentence, such as "I live in Riga". `replaced` lists what it outdates."""
        async with self._connect() as caller:
            if everywhere and project:
                raise ToolError("Give either project or everywhere.")
            client, options = caller.client, caller.writing(scope)
            options["project"] = None if everywhere else caller.project(project)
            result = await client.remember(caller.user(user_id), fact, key=key, tags=tags or None, **options)
            replaced = []
            if result.outcome == "supersedes":
                history = await client.history(result.memory.id, **caller.asker)
                replaced = [_brief(old) for old in history.versions if old.superseded_by == result.memory.id]
            return {"outcome": result.outcome, "memory": _brief(result.memory), "replaced": replaced}

    async def recall(
        self, query: str, top_k: int | None = None, project: Project = None, user_id: UserId = None
    ) -> Json:
        """Search the user's memories and past messages. An `outdated` message no longer holds."""
        async with self._connect() as caller:
            found = await caller.client.search(caller.user(user_id), query, top_k=top_k, **caller.searching(project))
            return {
                "memories": [_brief(memory) for memory in found.memories],
                "messages": [_excerpt(message) for message in found.messages],
                "warnings": found.warnings,
            }

    async def context(
        self, query: str | None = None, max_tokens: int | None = None, project: Project = None, user_id: UserId = None
    ) -> str:
        """The user's profile, standing instructions and open tasks, and what else bears on `query`.

        In a project and without a query: that project's commands, conventions and decisions.
        """
        async with self._connect() as caller:
            ids = "short" if caller.user_id else True
            usual = PROJECT_TOKENS if caller.project(project) and not query else TOKENS
            block = await caller.client.context(
                caller.user(user_id), query, max_tokens=max_tokens or usual, ids=ids, **caller.searching(project)
            )
            return block.text or " ".join(block.warnings) or "Nothing is known about this user yet."

    async def archive(self, memory_id: MemoryId) -> Json:
        """Close a to-do that is done, or set aside a memory that no longer holds. It is kept as history."""
        async with self._connect() as caller:
            memory = await caller.client.update((await caller.own(memory_id)).id, status="archived", **caller.asker)
            return {"archived": _brief(memory)}

    async def forget(self, memory_id: MemoryId) -> Json:
        """Erase a memory for good, and its words in the stored messages. Find its id with `recall` or `context`."""
        async with self._connect() as caller:
            await caller.client.delete((await caller.own(memory_id)).id, **caller.asker)
            return {"erased": memory_id}

    async def never_store(self, categories: list[BuiltInCategory], user_id: UserId = None) -> Json:
        """When the user asks, refuse these kinds of data from now on. Only the application can allow them again."""
        async with self._connect() as caller:
            listed = (await caller.client.policy(user := caller.user(user_id))).never_store
            added = [category for category in dict.fromkeys(categories) if category not in listed]
            policy = await caller.client.set_policy(user, never_store=[*listed, *added])
            stored = policy.already_stored.model_dump(include={"messages", "memories"})
            return {"never_store": list(map(name_of, policy.never_store)), "already_stored": stored}

    async def boost(self, memory_id: MemoryId) -> Json:
        """Raise a memory's importance, so that it ranks higher and fades later."""
        async with self._connect() as caller:
            return _brief(await caller.client.boost((await caller.own(memory_id)).id, **caller.asker))

    async def link(
        self, source: MemoryId, target: MemoryId, type: Literal["related", "supports", "contradicts"] = "related"
    ) -> Json:
        """Join two memories, so that finding one leads to the other."""
        async with self._connect() as caller:
            one, other = await caller.own(source), await caller.own(target)
            edge = await caller.client.link(one.id, other.id, type=type, user_id=one.user_id, **caller.asker)
            return edge.model_dump(exclude_none=True)

    async def entity(self, name: str, project: Project = None, user_id: UserId = None) -> Json:
        """What is known about a person, place, organisation or thing: its relations and latest memories."""
        async with self._connect() as caller:
            listed = caller.client.entities(caller.user(user_id), q=name, limit=1_000, **caller.within(project))
            matches = [entity async for entity in listed]
            exact = [each for each in matches if name.casefold() in map(str.casefold, [each.name, *each.aliases])]
            if not exact and len(matches) != 1:
                similar = ", ".join(entity.name for entity in matches[:10]) or "none"
                raise ToolError(f"No entity has exactly that name. Similar: {similar}.")
            file = await caller.client.entity((exact or matches)[0].id, limit=25, **caller.within(project))
            return file.model_dump(include={"name", "type", "aliases", "memory_count"}) | {
                "relations": [[edge.source_name, edge.type, edge.target_name] for edge in file.relations],
                "memories": [_brief(memory) for memory in file.memories],
            }

    async def graph(
        self, around: str | None = None, limit: int = 30, project: Project = None, user_id: UserId = None
    ) -> Json:
        """How the latest `limit` memories and their entities connect, or those `around` an entity's name or an id."""
        async with self._connect() as caller:
            graph = await caller.client.graph(
                caller.user(user_id), around=around, limit=limit, **caller.within(project)
            )
            return {
                "nodes": [node.model_dump(include={"id", "kind", "label", "superseded"}) for node in graph.nodes],
                "edges": [edge.model_dump(include={"source", "type", "target"}) for edge in graph.edges],
            }

    async def tune(
        self,
        top_k: int | None = None,
        min_score: float | None = None,
        graph_expand: bool | None = None,
        graph_max_hops: int | None = None,
    ) -> Json:
        """Set this agent's defaults for `recall` and `context`, for every user. With no arguments, show them."""
        given = {"top_k": top_k, "min_score": min_score, "graph_expand": graph_expand, "graph_max_hops": graph_max_hops}
        changes = {name: value for name, value in given.items() if value is not None}
        async with self._connect() as caller:
            agent_id = caller.agent
            tuning = await (caller.client.tune(agent_id, **changes) if changes else caller.client.tuning(agent_id))
            return tuning.model_dump()


def _brief(memory: Memory) -> Json:
    """A model pays for every token, so it gets only what it can act on."""
    fields = {"id", "fact", "speaker", "tags", "standing", "importance_score", "event_date", "key", "project"}
    fields |= set() if memory.scope == "user" else {"scope"}
    return memory.model_dump(mode="json", include=fields, exclude_none=True) | {"said": f"{memory.valid_from:%Y-%m-%d}"}


def _excerpt(message: MessageHit) -> Json:
    cut = len(message.content) > EXCERPT_CHARACTERS
    return message.model_dump(include={"role", "name", "outdated", "project"}, exclude_none=True) | {
        "content": message.content[:EXCERPT_CHARACTERS] + (" […]" if cut else ""),
        "said": f"{message.timestamp:%Y-%m-%d}",
    }
