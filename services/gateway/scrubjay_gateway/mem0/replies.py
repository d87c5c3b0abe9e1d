"""Scrubjay's records in mem0's shapes."""

from datetime import datetime
from typing import Any

from scrubjay.mem0_labels import IDS, labels_of, space_of
from scrubjay.schemas.memories import History, Memory, Result

Json = dict[str, Any]

_EVENTS = {"duplicate": "NONE", "historical": "NONE", "supersedes": "UPDATE", "retracted": "DELETE"}


def memory_reply(memory: Memory) -> Json:
    labels = labels_of(memory)[0]
    if any(space_of(name, labels[name]) == memory.user_id for name in IDS[1:] if name in labels):
        del labels["user_id"]
    return {
        "id": memory.id,
        "memory": memory.fact,
        **{name: labels.get(name) for name in IDS},
        "metadata": memory.metadata,
        "categories": memory.tags,
        "created_at": memory.valid_from,
        "updated_at": memory.updated_at,
        "expiration_date": memory.expires_at and memory.expires_at.date(),
    }


def event_reply(result: Result) -> Json:
    """mem0's versions differ on where the text goes, so it is in both places."""
    memory = result.memory
    event = _EVENTS.get(result.outcome, "ADD")
    return {"id": memory.id, "memory": memory.fact, "data": {"memory": memory.fact}, "event": event}


def history_reply(memory_id: str, history: History) -> list[Json]:
    """Each wording in turn: the versions that replaced one another, and this one's edits."""
    rewordings = [edit for edit in history.edits if edit.previous_fact is not None]
    wordings: list[tuple[Memory, str | None, datetime]] = []
    for version in history.versions:
        edits = rewordings if version.id == memory_id else []
        wordings.append((version, edits[0].previous_fact if edits else version.fact, version.valid_from))
        wordings += [(version, edit.changes["fact"], edit.at) for edit in edits]
    return [
        {
            "id": f"{version.id}:{place}",
            "memory_id": version.id,
            "user_id": version.user_id,
            "event": "UPDATE" if place else "ADD",
            "old_memory": wordings[place - 1][1] if place else None,
            "new_memory": text,
            "metadata": version.metadata,
            "categories": version.tags,
            "created_at": at,
            "updated_at": at,
        }
        for place, (version, text, at) in enumerate(wordings)
    ]
