"""Which rows a request's filters let through. Whether the viewer may see them is another matter."""

from datetime import datetime

import numpy as np

from scrubjay.schemas.memories import Filters
from scrubjay.schemas.recall import RecallOptions
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index import labels
from scrubjay_store.index.columns import Mask
from scrubjay_store.index.table import Table
from scrubjay_store.index.user_index import Index, MemoryTable


def listed(index: Index, filters: Filters, now: datetime) -> Mask:
    """Of the memories."""
    table = index.memories
    passing = _matching(table, filters)
    if filters.tag is not None:
        passing &= table.labelled("tag", filters.tag)
    if filters.key is not None:
        passing &= table.labelled("key", filters.key)
    if filters.as_of:
        passing &= table.columns["true_until"] > filters.as_of.timestamp()
    elif filters.mode != "history":
        passing &= _in_mode(table, filters.mode, now)
    return passing


def _in_mode(table: MemoryTable, mode: str, now: datetime) -> Mask:
    superseded: Mask = table.columns["superseded"]
    match mode:
        case "active":
            return table.active(now)
        case "archived":
            return ~superseded & ~table.active(now)
        case "superseded":
            return superseded
    return ~superseded


def memories(index: Index, options: RecallOptions, now: datetime) -> Mask:
    """A memory that was also said elsewhere outlives the exclusion of one conversation."""
    passing, table = listed(index, options, now), index.memories
    if options.exclude_conversation_id is not None:
        passing &= ~table.labelled("conversation", options.exclude_conversation_id) | table.labelled("said again")
    return passing


def messages(index: Index, options: RecallOptions, viewer: Viewer) -> Mask:
    """A message has the tags and keys of its memories."""
    passing = _matching(index.messages, options)
    if options.exclude_conversation_id is not None:
        passing &= ~index.messages.labelled("conversation", options.exclude_conversation_id)
    for name, wanted in (("tag", options.tag), ("key", options.key)):
        if wanted is not None:
            passing &= index.messages_behind(index.memories.labelled(name, wanted) & index.memories.visible(viewer))
    return passing


def _matching(table: Table, filters: Filters) -> Mask:
    passing, moments = np.ones(table.columns.length, bool), table.columns["moment"]
    named = (("source", filters.source), ("conversation", filters.conversation_id))
    for label in (*(label for label in named if label[1] is not None), *labels.of_metadata(filters.metadata or {})):
        passing &= table.labelled(*label)
    if filters.project is not None:
        passing &= table.labelled("project", filters.project) | table.labelled("project", None)
    if filters.since:
        passing &= moments >= filters.since.timestamp()
    for last in filter(None, (filters.until, filters.as_of)):
        passing &= moments <= last.timestamp()
    return passing
