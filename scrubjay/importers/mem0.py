"""A memory as mem0's `get_all` returns it, from the hosted service or the library."""

from typing import Any

from scrubjay.importers.items import Fact, mended, pieces, read_time
from scrubjay.schemas.common import MAX_FACT

KEPT_AS_METADATA = ("categories", "app_id", "actor_id")


def read(memory: dict[str, Any], where: str) -> list[Fact]:
    if not isinstance(memory["memory"], str):
        raise ValueError("`memory` is not text")
    created, updated = read_time(memory.get("created_at")), read_time(memory.get("updated_at"))
    extras = {name: memory[name] for name in KEPT_AS_METADATA if memory.get(name)}
    if created and updated and updated.date() != created.date():
        extras["updated_at"] = updated.isoformat()
    request = {
        "user_id": memory.get("user_id"),
        "agent_id": memory.get("agent_id"),
        "run_id": memory.get("run_id") or memory.get("session_id"),
        "conversation_id": "mem0",
        "source": "mem0",
        "timestamp": created or updated,
        "expires_at": memory.get("expiration_date"),
        "metadata": extras | (memory.get("metadata") or {}),
    }
    return [Fact(where, request | {"fact": piece}) for piece in pieces(mended(memory["memory"]), MAX_FACT)]
