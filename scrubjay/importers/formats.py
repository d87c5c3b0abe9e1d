"""Recognises each record by its shape, so a file needs no declared format."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

from scrubjay.importers import chatgpt, claude, mem0, open_webui
from scrubjay.importers.files import records
from scrubjay.importers.items import (
    WHAT_IS_READ,
    Hints,
    Item,
    NoChat,
    Record,
    Skip,
    Turn,
    Unreadable,
    mended,
    pieces,
    respelt,
)
from scrubjay.importers.members import DAMAGE, is_bundle, member_of, members_of
from scrubjay.importers.messages import MessageReader, fields
from scrubjay.schemas.common import MAX_TEXT
from scrubjay.schemas.shapes import ROLE_FIELDS, opened

WRAPPERS = ("results", "memories", "conversations")
NOT_AN_OBJECT = "not an object"
UNKNOWN_SHAPE = "not a message, conversation or memory: it has no `role`, `messages` or `memory`"
NO_HINTS = Hints()

OnProgress = Callable[[int, int], None]
"""Takes the bytes read and the total."""


def read(path: Path, on_progress: OnProgress = lambda done, total: None, hints: Hints = NO_HINTS) -> Iterator[Item]:
    try:
        if is_bundle(path):
            yield from _of_bundle(path, on_progress, hints)
        else:
            member = member_of(path, path.name)
            found = records(member, "", hints, partial(_advance, on_progress, 0, member.size))
            yield from _of_file(found, MessageReader(member.unzipped.stem))
    except (Unreadable, *DAMAGE) as error:
        raise Unreadable(f"{path.name or path} can't be imported: {error}") from None


def _of_bundle(path: Path, on_progress: OnProgress, hints: Hints) -> Iterator[Item]:
    """A file that can't be read is reported, and costs no other."""
    with ExitStack() as cleanup:
        members, skips = members_of(path, cleanup)
        before, total = 0, sum(member.size for member in members)
        of_the_app, has_chats = MessageReader(path.stem), False
        for member in members:
            prefix = f"{member.path}, " if len(members) > 1 else ""
            reader = of_the_app if member.is_apps_chats else MessageReader(str(member.unzipped.with_suffix("")))
            found = records(member, prefix, hints, partial(_advance, on_progress, before, total))
            try:
                yield from _of_file(found, reader)
                has_chats = True
            except (Unreadable, OSError, *DAMAGE) as error:
                skips.append(Skip(str(member.path), str(error), fault=not isinstance(error, NoChat)))
            before += member.size
    if not has_chats and len(skips) == 1:
        raise Unreadable(f"{skips[0].where}: {skips[0].reason}")
    if not has_chats and not any(skip.fault for skip in skips):
        zipped = any(skip.where.lower().endswith(".zip") for skip in skips)
        raise Unreadable(f"it holds no chats. {'Unpack it, and import the folder' if zipped else WHAT_IS_READ}")
    yield from skips


def _advance(on_progress: OnProgress, before: int, total: int, done: int) -> None:
    on_progress(before + done, total)


def _of_file(found: Iterable[Record | Skip], reader: MessageReader) -> Iterator[Item]:
    """A file in which nothing has a known shape gets one line, and not one for each record."""
    unknown: list[Item] | None = []
    for record in found:
        for item in _fitted([record] if isinstance(record, Skip) else _items(record, reader)):
            if unknown is not None and isinstance(item, Skip) and item.reason in (NOT_AN_OBJECT, UNKNOWN_SHAPE):
                unknown.append(item)
                continue
            yield from (*(unknown or ()), item)
            unknown = None
    held_back = list(_fitted(reader.flush()))
    if unknown and not held_back:
        raise NoChat
    yield from (*(unknown or ()), *held_back)


def _items(record: Record, reader: MessageReader) -> Iterator[Item]:
    where, value = record.where, record.value
    try:
        if isinstance(value, list):
            yield from reader.body({"messages": value}, where)
        elif not isinstance(value, dict):
            yield Skip(where, NOT_AN_OBJECT)
        elif value.get("format") == "scrubjay":
            raise Unreadable("it is Scrubjay's own export or backup, which is read only by itself")
        elif claude.is_manifest(value):
            raise NoChat(claude.ONLY_LINKS)
        elif open_webui.is_chat(value):
            yield from open_webui.read(value, where)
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
            yield Skip(where, UNKNOWN_SHAPE)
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
