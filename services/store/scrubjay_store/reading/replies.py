"""Records as callers see them."""

import math
from datetime import datetime
from typing import Any

from scrubjay.schemas import memories, messages
from scrubjay_store.domain import fading
from scrubjay_store.domain.memory_building import LISTED_SOURCES
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index.cached_user import CachedUser

Fields = dict[str, Any]
"""A reply as plain values, for where making its model would be much of a request's time."""


def memory_view(cached: CachedUser, memory: Memory, viewer: Viewer, now: datetime) -> memories.Memory:
    of_repeats = [source.metadata for source in memory.sources if source.metadata]
    return memories.Memory(**memory_fields(cached, memory, viewer, now), metadata_of_repeats=of_repeats)


def memory_fields(cached: CachedUser, memory: Memory, viewer: Viewer, now: datetime) -> Fields:
    content, origin, public = memory.content, memory.origin, cached.space.public
    return {
        "id": public(memory.key),
        "user_id": cached.space.user_id,
        "fact": content.fact,
        "tags": list(content.tags),
        "importance_score": content.importance,
        "pinned": memory.pinned,
        "claim": content.claim,
        "status": fading.status_at(memory, now),
        "standing": memory.standing,
        "confidence": content.confidence,
        "strength": round(fading.strength(memory, now), 4),
        "fades": math.isfinite(fading.half_life(memory)),
        "scope": origin.audience.scope,
        "agent_id": origin.agent_id,
        "run_id": origin.run_id,
        "speaker": origin.speaker,
        "source": origin.source,
        "source_conversation_id": origin.conversation_id,
        "sources": [
            {"conversation_id": source.conversation_id, "message_id": source.message_id, "span": source.span}
            for source in (memory.sources[0], *memory.sources[1:][1 - LISTED_SOURCES :])
        ],
        "source_count": len(memory.sources) + memory.unlisted_sources,
        "valid_from": memory.valid_from,
        "valid_to": memory.valid_to,
        "superseded_by": public(successor) if (successor := cached.successor(memory)) else None,
        "ended_by": _ended_by(memory),
        "lasts": content.lasts,
        "key": content.key,
        "project": origin.project,
        "event_date": content.event_date,
        "expires_at": content.expires_at,
        "entities": [
            {"id": public(key), "name": name, "role": role}
            for key, name, role in cached.graph.entities_of(memory, viewer)
        ],
        "conflicts_with": [public(key) for key in memory.conflicts_with],
        "metadata": content.metadata,
        "version": memory.version,
        "created_at": memory.created_at,
        "updated_at": memory.updated_at,
    }


def _ended_by(memory: Memory) -> Fields | None:
    if ending := memory.ended_by:
        # A request to forget that a restore repeated has lost its message.
        words = {name: getattr(ending, name) for name in ("conversation_id", "message_id", "span")}
        return (words if ending.message_id else dict.fromkeys(words)) | {"by": ending.by}
    expiry = memory.content.expires_at
    has_lapsed = expiry and memory.valid_to and expiry <= memory.valid_to
    if memory.status == "archived" and not has_lapsed and any("status" in edit.changes for edit in memory.edits):
        return {"conversation_id": None, "message_id": None, "span": None, "by": "caller"}
    return None


def said_fields(space: Space, message: Message) -> Fields:
    return {
        "id": message.origin.message_id,
        "user_id": space.user_id,
        "conversation_id": message.origin.conversation_id,
        "role": message.role,
        "name": message.origin.speaker,
        "content": message.text,
        "timestamp": message.said_at,
        "project": message.origin.project,
    }


def message_view(space: Space, message: Message) -> messages.Message:
    origin = message.origin
    return messages.Message(
        **said_fields(space, message),
        source=origin.source,
        scope=origin.audience.scope,
        agent_id=origin.agent_id,
        run_id=origin.run_id,
        metadata=message.metadata,
        verbatim=origin.verbatim,
        withheld=message.withheld,
        status=message.status,
        error=message.error,
    )
