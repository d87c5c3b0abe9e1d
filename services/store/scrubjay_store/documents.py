"""Records as MongoDB documents."""

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from heapq import nlargest
from typing import Any, Literal, TypeVar

import msgspec

from scrubjay_store.records import Audience, Record
from scrubjay_store.space import Space
from scrubjay_store.viewer import Viewer
from scrubjay_store.words import sieve

Document = dict[str, Any]
R = TypeVar("R", bound=Record)


SWEEPING: Document = {"cues": {"$type": "string"}}
"""The messages that have cues."""


def plain(value: object) -> Any:
    return msgspec.to_builtins(value, builtin_types=(datetime, bytes))


def encode(space: Space, record: Record) -> Document:
    document = _map_callers_json(plain(record), json.dumps)
    return document | space.selector | {"_id": space.epoch + record.key, "tenant": space.tenant}


def decode(kind: type[R], document: Document) -> R:
    return msgspec.convert(_map_callers_json(document, json.loads), kind)


def _map_callers_json(document: Document, convert: Callable[[Any], Any]) -> Document:
    """Callers' JSON is stored as text: BSON refuses NUL in a key and huge integers, and `$` or `.` mislead it."""
    for holder in (document, document.get("content") or {}, *document.get("edits", ())):
        for field in ("metadata", "changes"):
            if holder.get(field):
                holder[field] = convert(holder[field])
    return document


def keyed(space: Space, keys: Iterable[str]) -> Document:
    return {"_id": {"$in": [space.epoch + key for key in keys]}}


def addressed_to(audience: Audience, field: str = "origin.audience") -> Document:
    # A test for null would keep an index from answering alone.
    return {f"{field}.scope": audience.scope} | ({f"{field}.owner": audience.owner} if audience.owner else {})


def expired(now: datetime) -> Document:
    """The memories that read as archived, though `gc` has not been by."""
    return {"status": "active", "content.expires_at": {"$lte": now}}


def mentioning(field: str, stems: Iterable[str], quantifier: Literal["$and", "$or"] = "$and") -> Document:
    """A quick first sieve for text with all, or any, of these stems."""
    tests = [{field: {"$regex": sieve(stem), "$options": "i"}} for stem in nlargest(20, stems, key=len)]
    return {quantifier: tests} if tests else {}


def seen_by(viewer: Viewer, field: str = "origin.audience") -> Document:
    return {} if viewer.all_scopes else {"$or": [addressed_to(audience, field) for audience in viewer.audiences]}
