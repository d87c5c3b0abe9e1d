"""Whom a tool's call is for: what the server's configuration and the key fix, and what the call may choose."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from typing import Any

from mcp.server.mcpserver.exceptions import ToolError

from scrubjay.client import AsyncClient, ScrubjayError
from scrubjay.schemas.admin import Key
from scrubjay.schemas.common import Scope
from scrubjay.schemas.memories import Memory
from scrubjay.schemas.recall import SHORT_ID

DEFAULT_AGENT = "mcp"
"""Who the tools are to `tune` and to scopes, when neither the key nor the configuration names an agent."""


@dataclass(frozen=True)
class Configuration:
    user_id: str | None = None
    agent_id: str | None = None
    run_id: str | None = None
    project: str | None = None
    """A call can name no other."""
    default_project: str | None = None
    """For a call that names none."""


@dataclass(frozen=True)
class Caller:
    client: AsyncClient
    key: Key
    configured: Configuration

    @property
    def user_id(self) -> str | None:
        return self.configured.user_id or self.key.user_id

    @property
    def agent(self) -> str:
        return self.configured.agent_id or self.key.agent_id or DEFAULT_AGENT

    @property
    def asker(self) -> dict[str, Any]:
        return {"agent_id": self.agent, "run_id": self.configured.run_id}

    def project(self, asked: str | None) -> str | None:
        fixed = self.configured.project
        if fixed and asked and asked != fixed:
            raise ToolError("This server is set up for another project. Leave project out.")
        return fixed or asked or self.configured.default_project

    def user(self, asked: str | None) -> str:
        if self.user_id and asked and asked != self.user_id:
            raise ToolError("This server is set up for another user. Leave user_id out.")
        if user_id := self.user_id or asked:
            return user_id
        raise ToolError("Give a user_id: neither the key nor the server's configuration names one.")

    def writing(self, scope: Scope) -> dict[str, Any]:
        if scope == "run" and not self.configured.run_id:
            raise ToolError("This server has no run. Choose another scope, or add run_id to the server's URL.")
        return {
            "source": "mcp",
            "scope": scope,
            "agent_id": self.agent if scope == "agent" else self.configured.agent_id,
            "run_id": self.configured.run_id if scope == "run" else None,
        }

    def within(self, project: str | None) -> dict[str, Any]:
        return self.asker | {"project": self.project(project)}

    def searching(self, project: str | None) -> dict[str, Any]:
        return self.within(project) | {"also": self.key.also}

    async def own(self, memory_id: str) -> Memory:
        """The key may reach every user, and an id alone must not lead outside the configured one."""
        if self.user_id and len(memory_id) == SHORT_ID:
            # All ids of one user begin alike.
            async for some in self.client.memories(self.user_id, mode="history", limit=1, **self.asker):
                memory_id = some.id[:-SHORT_ID] + memory_id
                break
        memory = await self.client.get(memory_id, **self.asker)
        if self.user_id not in (None, memory.user_id):
            raise ToolError("This user has no memory with that id.")
        return memory


Connect = Callable[[], AbstractAsyncContextManager[Caller]]


@asynccontextmanager
async def calling(configured: Configuration, **connection: Any) -> AsyncIterator[Caller]:
    """Each call connects anew, so the MCP client may start before Scrubjay does, and outlive it."""
    try:
        async with AsyncClient(**connection) as client:
            yield Caller(client, await client.whoami(), configured)
    except ScrubjayError as error:
        raise ToolError(error.detail) from None
