"""Callers' edits, laid over what was said."""

from datetime import datetime
from typing import Any

from msgspec.structs import replace

from scrubjay_store.domain import clock
from scrubjay_store.domain.records import Content, Edit

BOOST = 0.1


def edited(content: Content, edits: tuple[Edit, ...], last_said: datetime) -> Content:
    fields: dict[str, Any] = {}
    for edit in edits:
        for name, value in edit.changes.items():
            match name:
                case "importance_score":
                    fields["importance"] = float(value)
                case "boost":
                    fields["importance"] = round(min(fields.get("importance", content.importance) + BOOST, 1.0), 4)
                case "tags":
                    fields["tags"] = tuple(value)
                case "metadata":
                    fields["metadata"] = value
                case "expires_at":
                    expiry = clock.stored(datetime.fromisoformat(value)) if value else None
                    said_again_since = expiry is not None and last_said > max(expiry, edit.at)
                    fields["expires_at"] = content.expires_at if said_again_since else expiry
    return replace(content, **fields)


def without_words(edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """Once the messages whose fact was rewritten are deleted, what they said must not live on in an edit."""
    others = (Edit(edit.at, {name: value for name, value in edit.changes.items() if name != "fact"}) for edit in edits)
    return tuple(edit for edit in others if edit.changes)
