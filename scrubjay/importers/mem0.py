"""A memory as mem0's `get_all` returns it, from the hosted service or the library."""

from typing import Any

from scrubjay.importers.items import Fact, mended, pieces
from scrubjay.mem0_labels import IDS, conversation_of, space_of
from scrubjay.schemas.common import MAX_FACT
from scrubjay.schemas.shapes import opened
from scrubjay.schemas.times import find_time, read_time

KEPT_AS_METADATA = ("categories", "actor_id")


def read(memory: dict[str, Any], where: str) -> list[Fact]:
    if not isinstance(memory["memory"], str):
        raise ValueError("`memory` is not text")
    created, updated = read_time(memory.get("created_at")), read_time(memory.get("updated_at"))
    extras = {name: memory[name] for name in KEPT_AS_METADATA if memory.get(name)}
    if created and updated and updated.date() != created.date():
        extras["updated_at"] = updated.isoformat()
    labels = {name: str(value) for name in IDS if (value := memory.get(name))}
    if memory.get("session_id"):
        labels.setdefault("run_id", str(memory["session_id"]))
    # Where the gateway's mem0 routes would have put it, so that the same filters find it.
    request = {
        "user_id": next((space_of(name, labels[name]) for name in IDS if name in labels), None),
        "agent_id": labels.get("agent_id"),
        "run_id": labels.get("run_id"),
        "conversation_id": conversation_of(labels) or "mem0",
        "source": "mem0",
        "timestamp": created or find_time(opened(memory | {"memory": None})),
        "expires_at": memory.get("expiration_date"),
        "metadata": extras | (memory.get("metadata") or {}),
    }
    return [Fact(where, request | {"fact": piece}) for piece in pieces(mended(memory["memory"]), MAX_FACT)]
