"""Recognises each record by its shape, so a file needs no declared format."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from scrubjay.importers import chatgpt, claude, mem0
from scrubjay.importers.files import OnProgress, records
from scrubjay.importers.items import Item, Record, Skip, Turn, mended, pieces, respelt
from scrubjay.importers.messages import MessageReader, fields
from scrubjay.schemas.common import MAX_TEXT
from scrubjay.schemas.shapes import ROLE_FIELDS, opened

WRAPPERS = ("results", "memories", "conversations")


def read(path: Path, on_progress: OnProgress = lambda done, total: None) -> Iterator[Item]:
    reader = MessageReader(path.stem)
    for record in records(path, on_progress):
        yield from _fitted([record] if isinstance(record, Skip) else _items(record, reader))
    yield from _fitted(reader.flush())


def _items(record: Record, reader: MessageReader) -> Iterator[Item]:
    where, value = record.where, record.value
    try:
        if isinstance(value, list):
            yield from reader.body({"messages": value}, where)
        elif not isinstance(value, dict):
            yield Skip(where, "not an object")
        elif "mapping" in value:
            yield from chatgpt.read(value, where)
        elif "chat_messages" in value:
            yield from claude.read(value, where)
        elif isinstance(fields(value).get("messages"), list):
            yield from reader.body(value, where)
        elif "memory" in value and "content" not in value:
            yield from mem0.read(respelt(value), where)
        elif any(map(opened(value).get, ROLE_FIELDS)):
            yield from reader.message(value, where)
        elif wrapper := next((name for name in WRAPPERS if isinstance(value.get(name), list)), None):
            for number, inner in enumerate(value[wrapper], 1):
                yield from _items(Record(f"{where}, {wrapper} {number}", inner), reader)
        elif "create_time" in value and "title" in value:  # ChatGPT exports conversations without messages.
            yield Skip(where, "a conversation without messages", fault=False)
        else:
            yield Skip(where, "not a message, conversation or memory: it has no `role`, `messages` or `memory`")
    except ValueError as error:
        yield Skip(where, str(error))
    except (TypeError, AttributeError):  # The apps publish no schema, and one odd conversation mustn't stop the rest.
        yield Skip(where, "a field has another type than its format gives it")


def _fitted(items: Iterable[Item]) -> Iterator[Item]:
    """Each turn as messages that are within the limit."""
    for item in items:
        if not isinstance(item, Turn):
            yield item
        elif not isinstance(item.message["content"], str):
            yield Skip(item.where, "a message's text is not a string")
        elif not item.message["content"].strip():
            yield Skip(item.where, "a message without text", fault=False)
        else:
            for number, piece in enumerate(pieces(mended(item.message["content"]), MAX_TEXT), 1):
                id = item.message["id"] if number == 1 else f"{item.message['id']}-part{number}"
                yield replace(item, message=item.message | {"id": id, "content": piece})
