"""Streams the records of a JSON or JSON Lines file."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any

import ijson  # type: ignore[import-untyped]

from scrubjay.importers.items import NOT_UTF8, Record, Skip

MAX_DEPTH = 100
CHUNK_CHARACTERS = 2**16


def records(text: IO[str], head: list[str], prefix: str) -> Iterator[Record | Skip]:
    return (_lines if is_lines(head) else _document)(text, prefix)


def is_lines(head: list[str]) -> bool:
    """JSON Lines has whole objects at the margin. In a document they are indented, or inside its first bracket."""
    if head[0].lstrip().startswith("[") or head[0].endswith(("{", "[", '",')):
        return False
    return any(line.startswith("{") and line.endswith("}") for line in head)


def _lines(text: IO[str], prefix: str) -> Iterator[Record | Skip]:
    for number, line in enumerate(text, 1):
        where = f"{prefix}line {number}"
        # Files that were joined have a byte order mark at each seam.
        if not (line := line.strip().removeprefix("\ufeff")):
            continue
        try:
            yield Record(where, json.loads(line.encode()))
        except UnicodeError:
            yield Skip(where, NOT_UTF8)
        except (ValueError, RecursionError) as error:
            yield Skip(where, f"not JSON: {getattr(error, 'msg', 'too deep or too large')}")


def _document(text: IO[str], prefix: str) -> Iterator[Record | Skip]:
    number = 0
    try:
        for number, value in enumerate(_values(text), 1):
            yield Record(f"{prefix}item {number}", value)
    except (ijson.JSONError, ValueError) as error:
        reason = NOT_UTF8 if isinstance(error, UnicodeError) else f"not JSON: {error!s:.80}"
        yield Skip(f"{prefix}item {number + 1} and all after it", reason)


def _values(text: IO[str]) -> Iterator[Any]:
    """Each top-level object, and each item of a top-level array. `ijson.items` takes memory quadratic in the depth."""
    depth, builder = 0, ijson.ObjectBuilder()
    for event, value in _events(text):
        if depth == 0 and event in ("start_array", "end_array"):
            continue
        builder.event(event, value)
        depth += (event in ("start_map", "start_array")) - (event in ("end_map", "end_array"))
        if depth > MAX_DEPTH:
            raise ValueError(f"nested more than {MAX_DEPTH} deep")
        if depth == 0:
            yield builder.value
            builder = ijson.ObjectBuilder()


def _events(text: IO[str]) -> Iterator[tuple[str, Any]]:
    """From ijson's Python parser, since its C parser garbles the character after half an emoji."""
    events = ijson.sendable_list()
    parser = ijson.get_backend("python").basic_parse_coro(events, multiple_values=True, use_float=True)
    try:
        while chunk := text.read(CHUNK_CHARACTERS):
            try:
                parser.send(chunk.encode())
            finally:  # What came before a fault is good.
                yield from events
            events.clear()
        parser.close()
    finally:
        with suppress(ijson.JSONError):  # Else a reading that stops early prints a traceback when it is collected.
            parser.close()
