"""Records as MongoDB documents."""

import json
from collections.abc import Callable
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from scrubjay_store.domain.records import Record
from scrubjay_store.domain.space import Space

Document = dict[str, Any]
R = TypeVar("R", bound=Record)


def plain(value: object) -> Any:
    return msgspec.to_builtins(value, builtin_types=(datetime, bytes))


def encode(space: Space, record: Record) -> Document:
    document = _map_callers_json(plain(record), json.dumps)
    return document | space.selector | {"_id": space.epoch + record.key, "tenant": space.tenant}


def decode(kind: type[R], document: Document) -> R:
    return msgspec.convert(_map_callers_json(document, json.loads), kind)


def _map_callers_json(document: Document, convert: Callable[[Any], Any]) -> Document:
    """Callers' JSON is stored as text: BSON refuses NUL in a key and huge integers, and `$` or `.` mislead it."""
    for holder in (document, document.get("content") or {}, *document.get("edits", ()), *document.get("sources", ())):
        for field in ("metadata", "changes"):
            if holder.get(field):
                holder[field] = convert(holder[field])
    return document
