"""Records as MongoDB documents."""

import json
import re
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import islice
from typing import Any, Literal, TypeVar

import msgspec

from scrubjay_store.records import Audience, Record
from scrubjay_store.space import Space
from scrubjay_store.viewer import Viewer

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


def mentioning(field: str, words: Iterable[str], quantifier: Literal["$and", "$or"] = "$and") -> Document:
    """A quick first sieve for text with all, or any, of these words, whatever their endings."""
    starts = dict.fromkeys(re.escape(word[: min(max(4, len(word) - 3), 20)]) for word in islice(words, 20))
    return {quantifier: [{field: {"$regex": start, "$options": "i"}} for start in starts]} if starts else {}


def seen_by(viewer: Viewer, field: str = "origin.audience") -> Document:
    return {} if viewer.all_scopes else {"$or": [addressed_to(audience, field) for audience in viewer.audiences]}
