"""The queries that the store asks of a user's records. Join those about different fields with `|`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from heapq import nlargest
from typing import Any

from scrubjay.english.words import sieve
from scrubjay.schemas.common import MemoryStatus, MessageStatus
from scrubjay_store.domain.records import Audience, Conversation, Message, Origin
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.viewer import Viewer

Query = dict[str, Any]

MAX_STEMS = 20


def any_of(*queries: Query) -> Query:
    return {"$or": list(queries)}


def all_of(*queries: Query) -> Query:
    return {"$and": list(queries)} if queries else {}


def one_of(field: str, values: Iterable[object]) -> Query:
    return {field: {"$in": list(values)}}


def lacking(field: str) -> Query:
    return {field: {"$exists": False}}


def keyed(space: Space, keys: Iterable[str]) -> Query:
    return {"_id": {"$in": [space.epoch + key for key in keys]}}


def after(last: Mapping[str, Any]) -> Query:
    """What sorts after these fields' values."""
    fields = list(last.items())
    rest = [dict(fields[:place]) | {name: {"$gt": value}} for place, (name, value) in enumerate(fields)]
    return all_of({fields[0][0]: {"$gte": fields[0][1]}}, any_of(*rest))


def status(wanted: MessageStatus | MemoryStatus) -> Query:
    return {"status": wanted}


def embedded(*, not_by: str | None = None) -> Query:
    return {"embedding.model": {"$exists": True} | ({"$ne": not_by} if not_by else {})}


# Who may see a record


def addressed_to(audience: Audience, field: str = "origin.audience") -> Query:
    # A test for null would keep an index from answering alone.
    return {f"{field}.scope": audience.scope} | ({f"{field}.owner": audience.owner} if audience.owner else {})


def seen_by(viewer: Viewer, field: str = "origin.audience") -> Query:
    return {} if viewer.all_scopes else any_of(*(addressed_to(audience, field) for audience in viewer.audiences))


def in_project(project: str | None, field: str = "origin.project") -> Query:
    """Its records, and those of no project. Without a project, all."""
    return {} if project is None else one_of(field, [project, None])


# Conversations


def conversations_seen_by(viewer: Viewer, conversation_id: str | None = None) -> Query:
    return seen_by(viewer, "audience") | ({} if conversation_id is None else {"id": conversation_id})


def chats_seen_by(viewer: Viewer) -> Query:
    return conversations_seen_by(viewer) | {"verbatim": False}


def chats_from(origin: Origin, conversation_id: str | None) -> Query:
    """The one of that id, or else all that have the same source and project."""
    alike = {"id": conversation_id} if conversation_id else {"source": origin.source, "project": origin.project}
    return addressed_to(origin.audience, "audience") | {"verbatim": False} | alike


def unnamed_conversations_like(other: Conversation, *, begun_by: datetime) -> Query:
    alike = {"automatic": True, "source": other.source, "project": other.project, "verbatim": other.verbatim}
    return addressed_to(other.audience, "audience") | alike | {"first_at": {"$lte": begun_by}}


def active_since(time: datetime) -> Query:
    return {"last_at": {"$gte": time}}


# Messages and their tombstones

BY_USERS: Query = {"role": "user"}
NOT_FAILED = one_of("status", ["pending", "done"])
NOT_READ_FOR_FACTS = {"origin.verbatim": False} | any_of(
    {"role": "assistant"}, {"asks_to_forget": True}, {"task": "index", "extracted": False}
)
WAS_READ: Query = {"read_with": {"$gte": 0}}


def in_conversations(keys: Iterable[str]) -> Query:
    return one_of("conversation", keys)


def with_conversation_ids(ids: Iterable[str]) -> Query:
    return one_of("origin.conversation_id", ids)


def turns(conversation: str, numbers: range) -> Query:
    return {"conversation": conversation, "number": {"$gte": numbers.start, "$lt": numbers.stop}}


def turn(conversation: str, number: int) -> Query:
    return {"conversation": conversation, "number": number}


def turns_at(space: Space, places: Iterable[tuple[str, int]]) -> Query:
    """By conversation and number. Each branch names the space, so that each can use the index."""
    numbers: dict[str, list[int]] = defaultdict(list)
    for conversation, number in places:
        numbers[conversation].append(number)
    return any_of(*(space.selector | {"conversation": key} | one_of("number", of) for key, of in numbers.items()))


def spoken_by(speaker: str) -> Query:
    """Messages, statements or memories. A name is the same in any case."""
    return {"origin.speaker": {"$regex": f"^{re.escape(speaker)}$", "$options": "i"}}


def said_before(time: datetime) -> Query:
    return {"said_at": {"$lt": time}}


def said_within(since: datetime | None, until: datetime | None) -> Query:
    bounds = {test: time for test, time in (("$gte", since), ("$lte", until)) if time}
    return {"said_at": bounds} if bounds else {}


def from_origin(source: str | None, project: str | None) -> Query:
    return {f"origin.{field}": value for field, value in (("source", source), ("project", project)) if value}


def chat_by_others_than(speaker: str) -> Query:
    return BY_USERS | {"origin.verbatim": False, "origin.speaker": {"$ne": speaker}}


def for_job(job_id: str) -> Query:
    return {"jobs": job_id}


def read_before(version: int) -> Query:
    return one_of("read_with", range(version))


def mentioning_any(field: str, stems: Iterable[str]) -> Query:
    """A quick test that passes every text with one of these stems, and some others."""
    tests = _mentioning(field, stems)
    return any_of(*tests) if tests else {}


def mentioning_all(field: str, stems: Iterable[str]) -> Query:
    return all_of(*_mentioning(field, stems))


def metadata_mentioning(stems: Iterable[str]) -> Query:
    """Metadata is stored as JSON, in which other scripts than ASCII are escaped."""
    return any_of(mentioning_all("metadata", stems), {"metadata": {"$regex": r"\\u"}})


def _mentioning(field: str, stems: Iterable[str]) -> list[Query]:
    return [{field: {"$regex": sieve(stem), "$options": "i"}} for stem in nlargest(MAX_STEMS, stems, key=len)]


# Statements and verdicts

ERASED: Query = {"kind": "erased"}
UNERASED: Query = {"kind": {"$ne": "erased"}}
COUNTED: Query = {"counted_in": {"$type": "string"}}


def said_in(messages: Iterable[str]) -> Query:
    return one_of("message", messages)


def in_slots(slots: Iterable[str]) -> Query:
    return one_of("slot", slots)


def listed_in_slots(slots: Iterable[str]) -> Query:
    return in_slots(slots) | {"counted_in": None}


def counted_in(memories: Iterable[str]) -> Query:
    return {"counted_in": {"$in": list(memories), "$type": "string"}}


def given_by(statements: Iterable[str]) -> Query:
    return one_of("statement", statements)


def bearing_on_slots(slots: Iterable[str]) -> Query:
    return one_of("slots", slots)


# Memories


def expired(now: datetime) -> Query:
    """The memories that read as archived, though `gc` has not been by."""
    return {"status": "active", "content.expires_at": {"$lte": now}}


EXPIRING: Query = {"status": "active", "content.expires_at": {"$ne": None}}


def worth_distilling(run_id: str | None, now: datetime) -> Query:
    """A run's firm and current memories, but for to-dos and mere feelings. Without a `run_id`, every run's."""
    return addressed_to(Audience("run", run_id)) | {
        "status": "active",
        "standing": {"$ne": "unverified"},
        "$nor": [expired(now)],
        "content.tags": {"$nin": ["todo", ["sentiment"]]},
    }


def open_to_change_by(message: Message) -> Query:
    """Earlier memories of its audience and project that still hold, or that the language model ended by it."""
    ended_here = {"status": "superseded", "ended_by.message": message.key, "ended_by.by": "model"}
    return addressed_to(message.origin.audience) | {
        "origin.project": message.origin.project,
        "valid_from": {"$lte": message.said_at},
        "sources.message": {"$ne": message.key},
        "content.lasts": {"$ne": "past"},
        "$or": [{"status": "active", "$nor": [expired(message.said_at)]}, ended_here],
    }


def edges_of(memories: Iterable[str]) -> Query:
    keys = list(memories)
    return any_of(*({end: {"$in": keys}} for end in ("source", "target", "evidence")))


# The journal


def revisions(numbers: range) -> Query:
    return {"revision": {"$gte": numbers.start, "$lt": numbers.stop}}
