"""Which memories and messages a request's filters let through."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from scrubjay.schemas.memories import Filters
from scrubjay.schemas.recall import RecallOptions
from scrubjay_store.fading import status_at
from scrubjay_store.records import Memory, Message

_STATUSES = {"active": ("active",), "latest": ("active", "archived"), "history": ("active", "archived", "superseded")}
_NARROWING = ("as_of", "tag", "source", "conversation_id", "since", "until", "metadata", "exclude_conversation_id")


def passes(memory: Memory, filters: Filters, now: datetime) -> bool:
    return (
        (_true_at(memory, filters.as_of) if filters.as_of else status_at(memory, now) in _STATUSES[filters.mode])
        and (filters.tag is None or filters.tag in memory.content.tags)
        and (filters.source is None or filters.source == memory.origin.source)
        and (filters.conversation_id is None or filters.conversation_id in _conversations(memory))
        and _in_range(memory.valid_from, filters)
    )


def memory_passes(memory: Memory, options: RecallOptions, now: datetime) -> bool:
    """A memory that was also said elsewhere outlives the exclusion of one conversation."""
    excluded = options.exclude_conversation_id
    return (
        passes(memory, options, now)
        and (excluded is None or _conversations(memory) != {excluded})
        and (not options.metadata or _holds(memory.content.metadata, options.metadata))
    )


def narrows(options: RecallOptions) -> bool:
    """Whether any filter but `mode` is set."""
    return any(getattr(options, name) is not None for name in _NARROWING)


def message_passes(message: Message, memories: Iterable[Memory], options: RecallOptions) -> bool:
    """A message has the tags of its memories."""
    return (
        message.origin.conversation_id != options.exclude_conversation_id
        and options.conversation_id in (None, message.origin.conversation_id)
        and options.source in (None, message.origin.source)
        and (options.as_of is None or message.said_at <= options.as_of)
        and _in_range(message.said_at, options)
        and (not options.metadata or _holds(message.metadata, options.metadata))
        and (options.tag is None or any(options.tag in memory.content.tags for memory in memories))
    )


def is_outdated(message: Message, memories: Iterable[Memory], now: datetime) -> bool:
    return message.asks_to_forget or any(
        status_at(memory, now) != "active"
        or any(source.edited and source.message == message.key for source in memory.sources)
        for memory in memories
    )


def _true_at(memory: Memory, moment: datetime) -> bool:
    ends = (memory.valid_to, memory.content.expires_at)
    return memory.valid_from <= moment and all(end is None or moment < end for end in ends)


def _conversations(memory: Memory) -> set[str]:
    return {memory.origin.conversation_id, *(source.conversation_id for source in memory.sources)}


def _in_range(said_at: datetime, filters: Filters) -> bool:
    return (filters.since is None or filters.since <= said_at) and (filters.until is None or said_at <= filters.until)


def _holds(metadata: dict[str, Any], wanted: dict[str, Any]) -> bool:
    """In Python `True == 1`, but not in JSON."""
    return all(
        key in metadata and metadata[key] == value and isinstance(metadata[key], bool) == isinstance(value, bool)
        for key, value in wanted.items()
    )
